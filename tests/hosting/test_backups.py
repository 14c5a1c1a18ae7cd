import io
import json
import random
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from websockets.exceptions import ConnectionClosed

from swipe_site.hosting.backups import archive
from tests.support.accounts import Visitor, sign_in, sign_up
from tests.support.commands import refusal, run
from tests.support.player import is_over, play_until
from tests.support.server import Server


def contents(backup):
    """Every row of a backup, but for the heartbeats."""
    found = archive.batches(io.BytesIO(backup))
    rows = [(batch.model, json.dumps(row, sort_keys=True)) for batch in found for row in batch.values]
    return sorted(row for row in rows if row[0] != "realtime.process")


def rewritten(path, change):
    """A sound file with other contents."""
    with path.open("rb") as file:
        header, _ = archive.verify(file)
        batches = list(archive.batches(file))
    change(header, batches)
    with (changed := path.with_name(f"{change.__name__}.backup")).open("wb") as file:
        archive.write(file, header, batches)
    return changed


def two_accounts_of_one_id(header, batches):
    batches.append(next(rows for rows in batches if rows.model == "accounts.user"))


def from_a_later_release(header, batches):
    header.migrations.append(("game", "9999_later"))


@pytest.fixture
def new_site(new_data_dir):
    """A server that has never run, on a machine with a secret key of its own."""
    servers = []

    def make(**variables):
        folder = new_data_dir()
        for path in (*folder.glob("swipe.sqlite3*"), folder / "secret_key"):
            path.unlink()
        servers.append(Server(folder, may_fork=True, **variables))
        return servers[-1]

    yield make
    for server in servers:
        server.kill()


class Family:
    """Two accounts with a finished game behind them, and another under way."""

    def __init__(self, server, player):
        self.player = player
        self.accounts = [sign_up(server, "Ann"), sign_up(server, "Bob")]
        people = self.sit(server)
        people[0].do("configure", options={"players": 2, "rounds": 1})
        people[0].do("start")
        play_until(people, is_over)
        people[0].do("play_again", game=1)
        people[0].do("chat", text="Rematch! 🂡")
        start = people[0].do("start")["move"]
        play_until(people, lambda state: state["move"] >= start + 3)
        self.game, self.stats = self.game_seen_by(people), self.stats_at(server)
        assert self.stats["games"] == 1

    def sit(self, server):
        cookies = [account.cookies.get_dict() for account in self.accounts]
        self.people = [self.player(server, cookies=each).join() for each in cookies]
        return self.people

    def game_seen_by(self, people):
        for person in people * 2:
            person.drain()
        return [[person.state[key] for key in ("you", "move", "turn", "hand", "pile")] for person in people]

    def stats_at(self, server):
        return Visitor(server).get("/api/players/Ann/").json()

    def finds_all_as_it_was_and_plays_on(self, server):
        assert self.stats_at(server) == self.stats
        assert sign_in(server, "Bob").is_signed_in
        # With the cookies from before: they are still signed in.
        people = self.sit(server)
        assert self.game_seen_by(people) == self.game
        assert [frame["text"] for frame in people[0].frames if frame["type"] == "chat"] == ["Rematch! 🂡"]
        play_until(people, is_over)
        assert self.stats_at(server)["games"] == 2
        sign_up(server)

    def goes_back_to(self, backup, server):
        """On a running server, with the players still connected."""
        assert "--replace" in refusal(server, "restore", backup)
        failing = rewritten(backup, two_accounts_of_one_id)
        assert "nothing was changed" in refusal(server, "restore", failing, "--discard")
        assert self.stats_at(server)["games"] == 2

        server.swipe("restore", backup, "--replace")
        # It answers a game that is no more. The server may have noticed already.
        with suppress(ConnectionClosed):
            self.people[0].send("play_again", game=2)
        assert [person.hung_up() for person in self.people] == [4000, 4000]
        [kept] = server.data_dir.glob("before-restore-*.backup")
        assert sum(model == "accounts.user" for model, _ in contents(kept.read_bytes())) == 3
        self.finds_all_as_it_was_and_plays_on(server)


def test_a_live_site_is_backed_up_and_restored_on_sqlite_then_moved_to_postgres(
    start_server, new_site, postgres, player, tmp_path
):
    home = start_server()
    family = Family(home, player)
    home.swipe("backup", backup := tmp_path / "home.backup")
    assert backup.stat().st_mode & 0o077 == 0
    family.finds_all_as_it_was_and_plays_on(home)
    family.goes_back_to(backup, home)
    home.kill()

    # Through pipes, as in Docker.
    rented = new_site(DATABASE_URL=postgres.new_database())
    run(rented, "restore", "-", input=backup.read_bytes()).check_returncode()
    assert contents(run(rented, "backup", "-").stdout) == contents(backup.read_bytes())
    rented.start().swipe("backup", backup := tmp_path / "rented.backup")
    family.finds_all_as_it_was_and_plays_on(rented)
    family.goes_back_to(backup, rented)


def test_a_backup_from_an_earlier_release_is_brought_up_to_date(new_site, new_data_dir, tmp_path):
    old = new_site()
    old.swipe("migrate", "realtime")
    old.swipe("migrate", "accounts", "0001")
    old.sql(
        "INSERT INTO accounts_user (username, password, email, avatar, is_superuser, is_staff, is_active, "
        "date_joined) VALUES ('GRANDMA', '', '', '', 0, 0, 1, '2020-01-02 03:04:05.678901')"
    )
    old.swipe("backup", tmp_path)
    [backup] = tmp_path.glob("swipe-*.backup")

    # A server that has run but was never used counts as empty.
    new = Server(new_data_dir(), may_fork=True, SECRET_KEY="another key")
    assert "later release" in refusal(new, "restore", rewritten(backup, from_a_later_release))
    assert "sign in again" in new.swipe("restore", backup)
    rows = new.sql("SELECT name_key, date_joined FROM accounts_user")
    assert rows == [("grandma", "2020-01-02 03:04:05.678901")]


def test_mistakes_are_refused_and_harm_nothing(new_site, tmp_path):
    site = new_site()
    precious = tmp_path / "precious"
    precious.write_text("not a backup")
    assert "exists already" in refusal(site, "backup", precious)
    assert "holds no Swipe site" in refusal(site, "backup", tmp_path / "new")
    assert "damaged" in refusal(site, "restore", precious, "--discard")
    assert list(tmp_path.iterdir()) == [precious]
    assert precious.read_text() == "not a backup"

    site.sql("CREATE TABLE recipes (name TEXT)")
    with (empty := tmp_path / "empty.backup").open("wb") as file:
        archive.write(file, archive.Header(archive.FORMAT, datetime.now(UTC), "key", []), [])
    assert "not Swipe's" in refusal(site, "restore", empty, "--discard")
    assert site.sql("SELECT * FROM recipes") == []


def test_any_cut_or_changed_byte_that_matters_is_noticed():
    chance, file = random.Random(1), io.BytesIO()
    rows = archive.Rows("game.chatline", ["text"], [(chance.randbytes(20).hex(),) for _ in range(20)])
    archive.write(file, archive.Header(archive.FORMAT, datetime.now(UTC), "key", []), [rows])
    whole = file.getvalue()
    assert archive.verify(file)[1] == 20
    # gzip's own ten-byte header holds only a date and the like.
    flipped = [whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :] for at in range(10, len(whole))]
    for damaged in (*(whole[:length] for length in range(len(whole))), *flipped, whole + whole):
        with pytest.raises(archive.Damaged):
            archive.verify(io.BytesIO(damaged))
