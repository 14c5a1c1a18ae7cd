"""A database that answers but does not store: through a bug, a full disk or a restore."""

import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from realtime.database import PATIENCE_SECONDS
from tests.support.clock import SKIPPING_CLOCK, skip
from tests.support.programs import ROOT, need, until
from tests.support.server import Server
from tests.support.tables import start_game

REJECT_CHANGES = {
    "sqlite": "CREATE TRIGGER reject BEFORE UPDATE ON game_savedtable BEGIN SELECT RAISE(ABORT, 'no'); END",
    "postgres": "ALTER TABLE game_savedtable ADD CONSTRAINT reject CHECK (version < 0) NOT VALID",
}
# PostgreSQL keeps its own time, so this does what its statement_timeout would.
TIME_OUT_THE_MOVE = (
    "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE datname = current_database() "
    "AND wait_event_type = 'Lock' AND query ~ 'UPDATE.*game_savedtable'"
)


@pytest.fixture(params=["sqlite", "postgres"])
def database(request):
    return request.param


@pytest.fixture
def site(database, request, start_server):
    url = request.getfixturevalue("migrated_database")() if database == "postgres" else ""
    return start_server(DATABASE_URL=url, **SKIPPING_CLOCK)


def test_a_bug_is_logged_with_its_traceback_whether_a_player_or_a_timer_met_it(database, site, player):
    players = ann, bob = [player(site, name).join() for name in ("Ann", "Bob")]
    start_game(players)
    site.sql("ALTER TABLE game_chatline RENAME TO lost")
    assert ann.ask("chat", text="Hello?") == "unavailable"
    assert "game_chatline" in site.log.rpartition("Traceback")[2]

    site.sql(REJECT_CHANGES[database])
    assert ann.ask("play", move=ann.state["move"], hand=["9H"]) == "unavailable"
    assert "Traceback" in site.log.partition("failed on PlayCards")[2]
    bob.close()
    until(lambda: "Traceback" in site.log.partition("could not move on")[2], "the timer's traceback")
    assert "could not be stored" not in site.log
    assert "9H" not in site.log


def test_a_full_disk_fails_the_health_check_until_there_is_room(new_data_dir, tmp_path, player):
    own_mounts = [need("unshare"), "--user", "--map-root-user", "--mount"]
    if subprocess.run([*own_mounts, "true"], check=False).returncode:
        pytest.skip("this system does not allow a mount namespace")
    data = new_data_dir()
    script = f'mount -t tmpfs -o size=16m disk {tmp_path} && cp {data}/*.sqlite3* {tmp_path} && exec "$@"'
    server = Server(
        data,
        launcher=[*own_mounts, "sh", "-c", script, "sh"],
        DATABASE_URL=f"sqlite:///{tmp_path}/swipe.sqlite3",
    )
    try:
        ann = player(server.start(), "Ann").join()
        filler = Path(f"/proc/{server.process.pid}/root{tmp_path}/filler")
        with suppress(OSError):
            filler.write_bytes(bytes(17 * 1024 * 1024))
        # The log of writes may have some room left in it.
        until(lambda: ann.ask("lock", on=not ann.state["locked"]) == "unavailable", "a refusal")
        assert server.health() == 503
        assert "Traceback" not in server.log
        filler.unlink()
        ann.do("lock", on=not ann.state["locked"])
        until(lambda: server.health() == 200, "the health check to pass")
    finally:
        server.kill()


def test_a_database_that_can_only_be_read_fails_the_health_check_with_nobody_playing(
    migrated_database, start_server
):
    server = start_server(DATABASE_URL=(url := migrated_database()))
    server.sql(f"ALTER DATABASE {url.rpartition('/')[2]} SET default_transaction_read_only = on")
    server.sql(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
    until(lambda: "read-only" in server.log, "a heartbeat")
    assert server.health() == 503


def test_moves_and_chat_wait_for_a_restore_however_long_it_takes(database, site, player, tmp_path):
    players = ann, bob = [player(site, name).join() for name in ("Ann", "Bob")]
    talker = player(site, "Cy", code="TALK").join()
    start_game(players)
    site.swipe("backup", backup := tmp_path / "site.backup")
    command = [sys.executable, ROOT / "manage.py", "restore", backup, "--replace"]
    with subprocess.Popen(command, env=site.environment) as restore:
        # It keeps a copy of what was there only once it has the database to itself.
        until(lambda: list(site.data_dir.glob("*before-restore-*")), "the restore to begin")
        restore.send_signal(signal.SIGSTOP)
        try:
            ann.send("play", move=(move := ann.state["move"]), hand=["9H"])
            if database == "postgres":
                until(lambda: site.sql(TIME_OUT_THE_MOVE), "the move to wait")
            talker.send("chat", text="Hello?")
            skip(2 * PATIENCE_SECONDS, bob)
            if database == "postgres":
                # A prompt failure is tried a second time, and that try would have timed out by now too.
                site.sql(TIME_OUT_THE_MOVE)
            assert bob.state["move"] == move
        finally:
            restore.send_signal(signal.SIGCONT)
    assert restore.returncode == 0
    assert [frame for frame in ann.drain() + talker.drain() if frame["type"] == "error"] == []
    assert bob.sees(lambda state: state["move"] > move)["pile"] == ["KH", "9H"]
    assert site.sql("SELECT text FROM game_chatline") == [("Hello?",)]
