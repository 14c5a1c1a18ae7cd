"""A damaged database, or a later release's, is named with the command that restores the site's own backup."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from swipe_site.hosting.backups import damage
from tests.support.accounts import Visitor, sign_in, sign_up
from tests.support.commands import paste_the_advice, refusal
from tests.support.player import Player
from tests.support.programs import until
from tests.support.server import Server
from tests.support.tables import start_game

PAGE = 4096


def page_of(path, table):
    with closing(sqlite3.connect(path)) as link:
        return link.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()[0]


def overwrite(path, page):
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\xa5" * PAGE)


DAMAGE = {
    "is cut short or corrupt": lambda path: path.write_bytes(path.read_bytes()[: 20 * PAGE]),
    "is empty": lambda path: path.write_bytes(b""),
    "is missing": lambda path: path.unlink(),
    "corrupt": lambda path: overwrite(path, page_of(path, "feedback_feedback")),
}


class Evening:
    """An account and a game under way, in the backup that the site made at its next start."""

    def __init__(self, server):
        try:
            sign_up(server.start(), "Ann")
            self.players = [Player(server, "SMITH", name).join() for name in ("Gran", "Bob")]
            start_game(self.players)
            self.hand = self.players[0].state["hand"]
            server.stop()
            server.swipe("shell", "-c", "from swipe_site.hosting.backups import own; own.make_due()")
            server.start().stop()
        finally:
            server.kill()
        self.folder = server.data_dir

    def goes_on_at(self, server):
        assert sign_in(server, "Ann").is_signed_in
        try:
            gran, bob = (player.join(server, resume=True) for player in self.players)
            assert gran.state["hand"] == self.hand
            gran.do("play", move=gran.state["move"], hand=["9H"])
            bob.sees(lambda state: state["pile"] == ["KH", "9H"])
        finally:
            for player in self.players:
                player.close()


@pytest.fixture(scope="module")
def evening(new_data_dir):
    return Evening(Server(new_data_dir(), may_fork=True))


@pytest.fixture
def site(evening, tmp_path):
    folder = tmp_path / "Gran's cards"
    shutil.copytree(evening.folder, folder, ignore=shutil.ignore_patterns("static", "*.log"))
    (folder / "static").symlink_to(evening.folder / "static")
    server = Server(folder, may_fork=True)
    server.file = folder / "swipe.sqlite3"
    server.sql("PRAGMA wal_checkpoint(TRUNCATE)")
    yield server
    server.kill()


@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_stops_the_start_and_the_command_that_it_names_restores_the_game(evening, site, kind):
    [*_, sound] = sorted(site.data_dir.glob("backups/*.backup"))
    sound.with_name("0099-daily-20990101-000000.backup").write_bytes(sound.read_bytes()[:-9])
    DAMAGE[kind](site.file)
    damaged = [site.file.read_bytes()] if site.file.exists() else []

    said = refusal(site, "serve", "--port", str(site.port))
    assert kind in said.splitlines()[0]
    assert sound.name in said
    assert "Restored" in paste_the_advice(site, said)
    assert [path.read_bytes() for path in site.data_dir.glob("damaged-*/swipe.sqlite3")] == damaged
    evening.goes_on_at(site.start())


def test_damage_under_a_running_server_halts_it_until_the_restore(evening, site, player):
    cy = player(site.start(), "Cy").join()
    cy.do("lock", on=True)
    DAMAGE["corrupt"](site.file)
    until(lambda: site.health() == 503, "the damage to be found")
    assert "damaged" in Visitor(site).get("/healthz").text
    assert Visitor(site).get("/").status_code == 503
    assert cy.ask("lock", on=False) == "unavailable"

    paste_the_advice(site, until(lambda: " restore " in site.log and site.log, "the advice"))
    until(lambda: site.health() == 200, "the server to go on")
    evening.goes_on_at(site)
    # In the new file, and not in the one that it had open.
    assert site.sql("SELECT 1 FROM game_savedtable WHERE state LIKE %s", '%"pile":["KH","9H"]%') == [(1,)]
    assert "Traceback" not in site.log


def test_an_emptied_postgres_is_named_too(migrated_database, new_data_dir):
    site = Server(new_data_dir(), may_fork=True, DATABASE_URL=migrated_database())
    evening = Evening(site)
    site.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    said = refusal(site, "serve", "--port", str(site.port))
    assert "is empty" in said
    paste_the_advice(site, said)
    try:
        evening.goes_on_at(site.start())
    finally:
        site.kill()


def test_other_commands_name_it_and_a_failed_restore_puts_the_file_back(site, tmp_path):
    [*_, backup] = sorted(site.data_dir.glob("backups/*.backup"))
    DAMAGE["is cut short or corrupt"](site.file)
    damaged = site.file.read_bytes()
    for command in (["rebuild_funtistics"], ["backup", tmp_path], ["migrate"]):
        assert backup.name in refusal(site, *command)
    site.environment["DJANGO_SETTINGS_MODULE"] = "tests.support.later.settings"
    site.environment["LATER"] = "fails"
    assert "nothing was changed" in refusal(site, "restore", backup)
    assert (site.file.read_bytes(), list(site.data_dir.glob("damaged-*"))) == (damaged, [])


def test_with_no_backup_an_empty_file_is_still_no_new_site_until_the_host_says_so(site):
    shutil.rmtree(site.data_dir / "backups")
    DAMAGE["is empty"](site.file)
    said = refusal(site, "serve", "--port", str(site.port))
    assert "has no sound backup" in said
    assert said.endswith(f"move away {site.file}*\n")
    site.file.unlink()
    assert site.start().sql("SELECT * FROM accounts_user") == []


def test_any_page_overwritten_and_any_cut_is_found(site, monkeypatch):
    monkeypatch.setitem(connection.settings_dict, "NAME", str(site.file))
    # A free page holds nothing to damage.
    site.sql("VACUUM")
    whole = site.file.read_bytes()
    assert damage.find() == ""
    for page in range(1, len(whole) // PAGE + 1):
        site.file.write_bytes(whole)
        overwrite(site.file, page)
        assert damage.find(), page
    for length in (1, 100, *range(PAGE, len(whole), 7 * 512), len(whole) - 512, len(whole) - 1):
        site.file.write_bytes(whole[:length])
        assert damage.find(), length


@pytest.mark.parametrize(
    "later",
    [
        "INSERT INTO django_migrations (app, name, applied) VALUES ('game', '9999_later', '2030-01-01')",
        "UPDATE game_savedtable SET format = format + 1",
    ],
)
def test_a_later_releases_data_is_refused_untouched_by_any_server(evening, site, player, later):
    site.sql(later)
    site.sql("UPDATE game_savedtable SET changed_at = '2001-01-01'")
    tables = site.sql("SELECT * FROM game_savedtable")
    said = refusal(site, "serve", "--port", str(site.port))
    assert "A later release" in said

    site.program = "bare uvicorn"
    site.start(wait=False)
    until(lambda: "Uvicorn running" in site.log, "the server")
    assert player(site, "Cy").knock().next("state", "error")["code"] == "unavailable"
    assert (site.health(), "A later release" in site.log) == (503, True)
    assert site.sql("SELECT * FROM game_savedtable") == tables

    paste_the_advice(site, said)
    evening.goes_on_at(site.wait())
