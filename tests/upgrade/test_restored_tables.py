"""A restore makes its tables from the models, and they must be those that the migrations would have made."""

from collections import Counter

import pytest
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from swipe_site.hosting.backups import archive, restoring, schema
from tests.support.server import Server
from tests.upgrade.site import FIRST_RELEASE, SAVED


def tables():
    """Every column, index and constraint, without the names that the database makes up."""
    look, found = connection.introspection, Counter()
    with connection.cursor() as cursor:
        for table in look.table_names():
            parts = [
                *look.get_table_description(cursor, table),
                *look.get_constraints(cursor, table).values(),
            ]
            found.update(f"{table}: {part}" for part in parts)
    return found


def compare(migrations):
    executor = MigrationExecutor(connection)
    pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate([], plan=[step for step in pending if (step[0].app_label, step[0].name) in migrations])
    migrated = tables()
    with restoring.exclusive_transaction():
        restoring.drop_swipes_tables()
        schema.build(migrations)
        built, recorded = tables(), schema.applied()
        transaction.set_rollback(True)
    assert built == migrated, [*(built - migrated), *(migrated - built)]
    assert recorded == sorted(migrations)
    print("the same")


def compare_each_release():
    for commit in (FIRST_RELEASE, "e8a8d90"):
        with (SAVED / f"{commit}.backup").open("rb") as file:
            compare(archive.verify(file)[0].migrations)
    compare(list(MigrationExecutor(connection).loader.graph.nodes))


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_a_restore_makes_the_tables_that_each_release_had(request, tmp_path, database):
    url = request.getfixturevalue("postgres").new_database() if database == "PostgreSQL" else ""
    script = "from tests.upgrade.test_restored_tables import compare_each_release; compare_each_release()"
    assert (
        Server(tmp_path, may_fork=True, DATABASE_URL=url).swipe("shell", "-c", script).count("the same") == 3
    )
