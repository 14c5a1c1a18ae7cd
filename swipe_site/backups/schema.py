"""The models as they stood after some set of migrations, which need not be this release's latest."""

from collections.abc import Collection
from typing import Any

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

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


def models_after(migrations: Collection[Migration]) -> dict[str, Any]:
    loader = MigrationLoader(None)
    state = loader.project_state([key for key in migrations if key in loader.graph.nodes])
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.label_lower: model for model in models if model._meta.can_migrate(connection)}


def build(migrations: Collection[Migration]) -> None:
    """Applies just these to a database with no tables."""
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    plan = [step for step in everything if (step[0].app_label, step[0].name) in migrations]
    executor.migrate([], plan=plan)
