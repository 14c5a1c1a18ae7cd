"""An upgrade's migrations come after a backup, and happen wholly or not at all."""

import signal

import pytest

from tests.support.commands import paste_the_advice, refusal
from tests.support.server import Server

LATER = {"DJANGO_SETTINGS_MODULE": "tests.support.later.settings"}
BADGES = "SELECT username, colour FROM later_badge JOIN accounts_user ON user_id = accounts_user.id"


@pytest.fixture(params=["sqlite", "postgres"])
def release(request, new_data_dir):
    """Makes servers on one site, which has an account."""
    url = request.getfixturevalue("migrated_database")() if request.param == "postgres" else ""
    folder, servers = new_data_dir(), []

    def make(**variables):
        servers.append(Server(folder, may_fork=True, DATABASE_URL=url, **variables))
        return servers[-1]

    make().swipe("createsuperuser", "--no-input", "--username", "Ann", "--email", "ann@example.org")
    yield make
    for server in servers:
        server.kill()


def test_a_killed_or_failed_upgrade_changes_nothing_and_the_next_start_finishes_it(release):
    old = release()
    migrations = old.sql("SELECT app, name FROM django_migrations")
    for mishap, status in {"dies": -signal.SIGKILL, "fails": 1}.items():
        assert release(**LATER, LATER=mishap).start(wait=False).process.wait(60) == status
        assert old.sql("SELECT app, name FROM django_migrations") == migrations
    new = release(**LATER).start()
    assert new.sql(BADGES) == [("Ann", "gold")]
    [backup] = new.data_dir.glob("backups/*.backup")
    assert "before-upgrade" in backup.name
    assert str(backup) in new.log
    new.kill()

    # Going back, and then forward again from the older release's backup.
    old.sql("CREATE TABLE recipes AS SELECT 'flan' AS name")
    paste_the_advice(old, refusal(old, "serve", "--port", str(old.port)))
    assert old.start().sql("SELECT username FROM accounts_user") == [("Ann",)]
    old.kill()
    new.swipe("restore", backup, "--discard")
    assert new.sql(BADGES) == [("Ann", "gold")]
    new.swipe("restore", backup, "--replace", "--no-migrate")
    assert sorted(old.sql("SELECT app, name FROM django_migrations")) == sorted(migrations)
    assert old.sql("SELECT name FROM recipes") == [("flan",)], "no restore takes another program's table"


def test_nothing_is_migrated_under_a_release_that_is_still_serving(release):
    old, new = release().start(), release(**LATER)
    assert "still running" in refusal(new, "migrate")
    assert old.sql("SELECT name FROM django_migrations WHERE app = 'later'") == []
    old.kill()
    new.swipe("migrate")
    assert new.sql(BADGES) == [("Ann", "gold")]


def test_nothing_is_migrated_that_could_not_be_backed_up(new_data_dir):
    new = Server(new_data_dir(), may_fork=True, **LATER)
    (new.data_dir / "backups").write_text("in the way")
    assert "could not first be backed up" in refusal(new, "serve", "--port", str(new.port))
    assert new.sql("SELECT name FROM django_migrations WHERE app = 'later'") == []
