"""When a site backs itself up, and which backups it keeps."""

import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import time_machine

from accounts.models import User
from realtime.models import Process
from swipe_site.hosting.backups import archive, own
from tests.support.accounts import sign_up
from tests.support.programs import until
from tests.support.server import Server

START = datetime(2026, 1, 1, 12, tzinfo=UTC)
PLENTY = 10**12


def names_in(path):
    with path.open("rb") as file:
        [users] = [rows for rows in archive.batches(file) if rows.model == "accounts.user"]
    return sorted(row[users.fields.index("username")] for row in users.values)


@pytest.fixture
def on_day(transactional_db, tmp_path, monkeypatch):
    """Lets the site look on that day, and gives the accounts in each backup, newest first."""
    monkeypatch.setattr(own, "FOLDER", tmp_path / "backups")

    def look(day):
        with time_machine.travel(START + timedelta(days=day), tick=False):
            own.make_daily()
        return [names_in(backup.path) for backup in own.newest_first()]

    return look


def test_a_backup_is_made_daily_but_only_if_anything_has_changed(on_day):
    assert on_day(0) == []
    User.objects.create_user("Ann")
    assert on_day(0) == [["Ann"]]
    User.objects.create_user("Bob")
    assert on_day(0.9) == [["Ann"]]
    assert on_day(1) == [["Ann", "Bob"], ["Ann"]]
    Process.objects.create(id="a heartbeat", address="", seen_at=START)
    assert on_day(2) == [["Ann", "Bob"], ["Ann"]]
    assert {path.stat().st_mode & 0o077 for path in (own.FOLDER, *own.FOLDER.glob("*.backup"))} == {0}


def test_a_wrong_clock_neither_deletes_backups_nor_stops_them_nor_changes_which_is_newest(on_day):
    for day, name in {0: "Ann", 1: "Bob", 4000: "Cy", 2: "Di"}.items():
        User.objects.create_user(name)
        backups = on_day(day)
    assert [len(names) for names in backups] == [4, 3, 2, 1]


def test_what_a_kill_left_half_written_goes_and_the_hosts_own_files_stay(on_day):
    own.FOLDER.mkdir()
    for name in (".0001-daily-20260101-120000.backup.x1y2", "mine.backup", "1-daily-99999999-999999.backup"):
        (own.FOLDER / name).touch()
    User.objects.create_user("Ann")
    assert on_day(0) == [["Ann"]]
    assert sorted(path.name for path in own.FOLDER.glob("*.backup*")) == [
        "0001-daily-20260101-120000.backup",
        "1-daily-99999999-999999.backup",
        "mine.backup",
    ]


def after_a_year(free_bytes, upgrades=()):
    """The ages in days of what is kept, with a backup of 100 bytes each day."""
    kept = set()
    for day in range(365):
        kind = "before-upgrade" if 364 - day in upgrades else "daily"
        sizes = dict.fromkeys({*kept, own.Backup(day, kind, START + timedelta(days=day), Path())}, 100)
        kept = own.worth_keeping(sizes, free_bytes - 100 * len(sizes))
    return sorted(364 - backup.number for backup in kept)


def test_a_week_of_days_is_kept_then_sundays_then_ends_of_months_and_the_last_upgrades():
    usual = [0, 1, 2, 3, 4, 5, 6, 11, 18, 25, 31, 61, 92, 122, 153]
    assert after_a_year(PLENTY) == usual
    assert after_a_year(PLENTY, upgrades=(200, 250, 300, 350)) == [*usual, 200, 250, 300]


def test_they_keep_within_a_fifth_of_the_free_disk_but_the_newest_always_stays():
    assert after_a_year(1500) == [0, 1, 2]
    assert after_a_year(300) == [0]


def test_a_running_server_makes_it_under_any_asgi_server(new_data_dir):
    site = Server(new_data_dir(), may_fork=True, TEST_BACKS_UP_WHILE_SERVING="1").start()
    try:
        sign_up(site, "Ann")
        site.kill()
        shutil.rmtree(site.data_dir / "backups", ignore_errors=True)
        # It runs none of `swipe serve`, so only the server's chore can have done it.
        site.program = "bare uvicorn"
        site.start()
        [backup] = until(lambda: list(site.data_dir.glob("backups/*.backup")), "the backup")
    finally:
        site.kill()
    assert names_in(backup) == ["Ann"]


def test_of_several_processes_that_start_together_one_makes_it(migrated_database, new_data_dir, redis):
    shared = {"DATABASE_URL": migrated_database(), "REDIS_URL": redis.url}
    folder = new_data_dir()
    servers = [Server(folder, may_fork=True, TEST_BACKS_UP_WHILE_SERVING="1", **shared) for _ in range(3)]
    servers[0].swipe("createsuperuser", "--no-input", "--username", "Ann", "--email", "ann@example.org")
    try:
        for server in [server.start(wait=False) for server in servers]:
            server.wait()
    finally:
        for server in servers:
            server.kill()
    [backup] = folder.glob("backups/*.backup")
    assert (backup.name[:10], names_in(backup)) == ("0001-daily", ["Ann"])
