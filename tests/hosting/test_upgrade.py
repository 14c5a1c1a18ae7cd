"""A site that the previous release made and used, opened with today's code."""

import re

import pytest

from tests.support import release
from tests.support.accounts import PASSWORD, Visitor, email_of, sign_in
from tests.support.programs import ROOT
from tests.support.server import Server

# Each table is played until it gets there, and its code says where.
PHASES = {
    "LOBBY": None,
    "PLAYING": lambda state: state["move"] >= 5,
    "PAUSED": lambda state: state["move"] >= 5,
    "TURNED": lambda state: state["flipped"],
    "BETWEEN": lambda state: state["phase"] == "round_over",
    "OVER": lambda state: state["phase"] == "game_over",
}
# These follow the clock, the socket or the build. Refusals are sentences, which a release may reword.
PASSING = {"version", "build", "events", "idle", "deal_in", "visit", "refusals"}


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return release.unpack(tmp_path_factory.mktemp("release"))


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def new_site(request, tmp_path):
    """Makes a server, not yet started, with an empty data folder and database."""
    servers = []

    def make(root):
        folder = tmp_path / f"site-{len(servers)}"
        folder.mkdir()
        variables = {}
        if request.param == "PostgreSQL":
            variables["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        servers.append(Server(folder, root=root, may_fork=True, **variables))
        return servers[-1]

    yield make
    for server in servers:
        server.kill()


def as_released(now, then):
    """`now` without the fields that have been added since `then`, which a client passes over."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_released(now[name], then[name]) for name in then if name not in PASSING}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [as_released(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_same(now, then):
    assert as_released(now, then) == as_released(then, then)


class Household:
    """Ann has an account and Gran is a guest. Every socket is the previous release's own client."""

    def __init__(self, server, client):
        self.client = client
        self.accounts = {name: Visitor(server, name) for name in ("Ann", "Bob", "Cyd", "Dee")}
        for name, account in self.accounts.items():
            account.submit("/accounts/signup/", username=name, email=email_of(name), password1=PASSWORD)
        self.ann = self.accounts["Ann"]
        for who, deed in [("Ann", "add:Bob"), ("Bob", "add:Ann"), ("Cyd", "add:Ann"), ("Ann", "block:Dee")]:
            self.accounts[who].submit("/friends/", do=deed)
        self.ann.submit("/feedback/", kind="bug", text="The ¿pile? hides")
        Visitor(server).submit("/feedback/", kind="suggestion", text="Bigger cards", email="gran@example.org")

        grans = client.browser_cookies(server, "LOBBY")
        self.tables = {
            code: [
                client.Player(server, code, cookies=self.ann.cookies.get_dict()),
                client.Player(server, code, "Gran", cookies=grans),
            ]
            for code in PHASES
        }
        self.states = {code: self._play_to(code) for code in PHASES}
        self.figures = self._figures()
        assert (self.figures[0]["games"], self.figures[0]["rounds"] >= 3) == (1, True)

    def _play_to(self, code):
        players = ann, gran = [player.join() for player in self.tables[code]]
        ann.do("configure", options={"players": 2 if PHASES[code] else 3, "rounds": 2, "robot_pace": "fast"})
        gran.do("chat", text=f"Hello at {code}")
        ann.do("lock", on=True)
        if PHASES[code]:
            ann.do("start")
            self.client.play_until(players, PHASES[code])
        if code == "PAUSED":
            gran.do("pause", on=True)
        return self._look_and_close(players)

    def _look_and_close(self, players):
        for player in players:
            player.drain()
        states = [player.state for player in players]
        for player in players:
            player.close()
        return states

    def _figures(self):
        return [self.ann.get(path).json() for path in ("/api/players/Ann/", "/api/leaderboard/")]

    def finds_all_as_it_was(self, server):
        for account in self.accounts.values():
            account.server = server
            assert account.is_signed_in
        assert sign_in(server, "Bob").is_signed_in
        sections = re.findall(r'(?s)<section aria-labelledby="friends-(.+?)"(.+?)</section>', self._friends())
        assert {name: re.findall(r'id="who-(\w+)"', text) for name, text in sections} == {
            "added-you": ["Cyd"],
            "yours": ["Bob"],
            "blocked": ["Dee"],
        }
        assert_same(self._figures(), self.figures)
        assert self.ann.get("/players/Ann/").ok

        for code, players in self.tables.items():
            for player in players:
                assert player.join(server, resume=True).next("chat")["text"] == f"Hello at {code}"
            assert_same(self._look_and_close(players), self.states[code])

    def _friends(self):
        return self.ann.get("/friends/").text

    def reads_the_feedback(self, server):
        server.sql("UPDATE accounts_user SET is_staff = true, is_superuser = true WHERE username = 'Ann'")
        listed = self.ann.get("/admin/feedback/feedback/").text
        assert ("The ¿pile? hides" in listed, "Bigger cards" in listed) == (True, True)

    def finishes_every_game(self, server):
        """The lobby's is a whole game, with a robot, from its first deal."""
        wins = 0
        for code, players in self.tables.items():
            ann, gran = (player.join(server, resume=True) for player in players)
            if code == "LOBBY":
                ann.do("start")
            if code == "PAUSED":
                gran.do("pause", on=False)
            self.client.play_until(players, self.client.is_over)
            assert len(ann.state["sheet"]) == 2
            wins += ann.state["you"] in ann.state["winners"]
            if PHASES[code]:
                # Its first round was dealt, and perhaps finished, before the upgrade.
                replay = self.ann.get(f"/api/games/{ann.state['game_id']}/rounds/1/")
                assert replay.json()["points"] == ann.state["sheet"][0], code
            assert gran.do("play_again", game=1)["phase"] == "lobby"
            self._look_and_close(players)
        figures, _ = self._figures()
        assert (figures["games"], figures["rounds"], figures["wins"]) == (len(PHASES), 2 * len(PHASES), wins)


def test_a_used_site_and_its_backup_open_with_todays_code_and_the_released_client_plays_on(
    released, new_site, tmp_path
):
    site = new_site(released).start()
    household = Household(site, release.own_client(released))
    backup = release.back_up(site, tmp_path / "before.backup")
    site.kill()

    site.root = ROOT
    elsewhere = new_site(ROOT)
    elsewhere.swipe("restore", backup)
    for server in site, elsewhere:
        household.finds_all_as_it_was(server.start())
        household.reads_the_feedback(server)
        household.finishes_every_game(server)
        assert "Traceback" not in server.log
        server.kill()
