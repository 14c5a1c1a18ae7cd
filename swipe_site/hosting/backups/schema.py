"""The models as they stood after some set of migrations, which need not be this release's latest."""

from collections.abc import Collection
from functools import cache
from typing import Any

from django.apps import apps
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from game.store.format import FORMAT

from .archive import Migration

# A site that nobody has used yet has rows here, from migrating and from running.
SELF_FILLING = {
    *("contenttypes.contenttype", "auth.permission", "auth.group", "auth.group_permissions"),
    *("realtime.process", "accounts.invitation"),
}


def applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def is_swipes(migrations: Collection[Migration]) -> bool:
    return ("realtime", "0001_initial") in migrations


def are_known(migrations: Collection[Migration]) -> bool:
    return set(migrations) <= MigrationLoader(None).disk_migrations.keys()


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def is_from_a_later_release() -> bool:
    if not is_swipes(migrations := applied()):
        return False
    if not are_known(migrations):
        return True
    if "game_savedtable" not in connection.introspection.table_names():
        return False
    # This uses SQL, since the model may have fields that the database lacks.
    with connection.cursor() as cursor:
        cursor.execute("SELECT MAX(format) FROM game_savedtable")
        return bool((cursor.fetchone()[0] or 0) > FORMAT)


def is_used(models: dict[str, Any] | None = None) -> bool:
    """Whether anyone has stored anything. The models are by default this release's."""
    models = models or _by_label(apps)
    return any(models[label]._base_manager.exists() for label in models.keys() - SELF_FILLING)


def models_after(migrations: Collection[Migration]) -> dict[str, Any]:
    return _models_after(frozenset(migrations))


@cache
def _models_after(migrations: frozenset[Migration]) -> dict[str, Any]:
    loader = MigrationLoader(None)
    state = loader.project_state([key for key in sorted(migrations) if key in loader.graph.nodes])
    return _by_label(state.apps)


def _by_label(registry: Any) -> dict[str, Any]:
    models = registry.get_models(include_auto_created=True)
    return {model._meta.label_lower: model for model in models if model._meta.can_migrate(connection)}


def build(migrations: Collection[Migration]) -> None:
    """Makes the tables that these migrations lead to, which is ten times quicker than running them."""
    with connection.schema_editor() as editor:
        for model in models_after(migrations).values():
            if not model._meta.auto_created:
                editor.create_model(model)
    recorder = MigrationRecorder(connection)
    for app, name in migrations:
        recorder.record_applied(app, name)


class Migrate(migrate.Command):
    """Django's `migrate`, adapted to run inside one transaction."""

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        # PostgreSQL will not alter a table while an earlier migration's constraint checks are deferred.
        if action.endswith("apply_success") and connection.vendor == "postgresql":
            connection.check_constraints()
        super().migration_progress_callback(action, *args, **kwargs)
