"""Pages that were open when a release was stopped, in every phase. `save_open_pages.py` left them so."""

import re

import pytest

from tests.support.player import Player, is_over, play_until
from tests.upgrade.site import FIRST_RELEASE, assert_same, browsers_of, read, sample, upgraded


@pytest.fixture(
    params=[
        ("e8a8d90", "SQLite", "in place"),
        (FIRST_RELEASE, "PostgreSQL", "in place"),
        (FIRST_RELEASE, "SQLite", "restored"),
    ],
    ids=" ".join,
)
def household(request, new_data_dir):
    commit, database, way = request.param
    name, variables = f"{commit}-open-pages", {}
    if database == "PostgreSQL":
        variables["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        variables["REDIS_URL"] = request.getfixturevalue("redis").url
    with upgraded(name, way, new_data_dir(), **variables) as server:
        yield Household(server, sample(name))


class Household:
    """Ann has an account and Gran is a guest."""

    def __init__(self, server, saved):
        self.server, self.saved = server, saved
        self.browsers = browsers_of(server, saved)
        self.ann = self.browsers["Ann"]

    def reconnect(self, code):
        """As the release's page does by itself: with its tab's id and `resume`, and with no page load."""
        pages = []
        for who, left in self.saved["pages"][code].items():
            browser = self.browsers[who]
            pages.append(Player(self.server, code, browser.name, cookies=browser.cookies.get_dict()))
            pages[-1].join(tab=left["tab"], resume=True)
        return pages

    def finds_friends_figures_and_feedback(self):
        friends = self.ann.get("/friends/").text
        sections = re.findall(r'(?s)<section aria-labelledby="friends-(.+?)"(.+?)</section>', friends)
        assert {name: re.findall(r'id="who-(\w+)"', text) for name, text in sections} == {
            "added-you": ["Cyd"],
            "yours": ["Bob"],
            "blocked": ["Dee"],
        }
        assert_same({path: read(self.ann, path) for path in self.saved["figures"]}, self.saved["figures"])
        assert self.ann.get("/players/Ann/").ok
        self.server.sql(
            "UPDATE accounts_user SET is_staff = true, is_superuser = true WHERE username = 'Ann'"
        )
        listed = self.ann.get("/admin/feedback/feedback/").text
        assert ("The ¿pile? hides" in listed, "Bigger cards" in listed) == (True, True)

    def finds_the_table_as_it_was(self, code, pages):
        for page, left in zip(pages, self.saved["pages"][code].values(), strict=True):
            assert page.next("chat")["text"] == f"Hello at {code}"
            page.drain()
            # `last_here` tells a page that has been away what it missed.
            assert_same(page.state | {"last_here": None}, left["state"])
            assert left["state"].keys() <= page.state.keys()
            # This is what has the page reload, once it is not its turn.
            assert page.state["build"] != left["state"]["build"]

    def finishes_the_game(self, code, pages):
        """Says whether Ann won. The lobby's is a whole game, with a robot, from its first deal."""
        ann, gran = pages
        if code == "LOBBY":
            ann.do("start")
        if code == "PAUSED":
            gran.do("pause", on=False)
        if code == "PLAYING":
            ann.send("move_link")
            pages[0] = Player(self.server, code).join(token=ann.next("move_link")["token"])
        play_until(pages, is_over)
        end = pages[0].state
        assert len(end["sheet"]) == 2
        # Unless this was the lobby, the first round was dealt, and perhaps finished, before the upgrade.
        assert read(self.ann, f"/api/games/{end['game_id']}/rounds/1/")["points"] == end["sheet"][0], code
        assert gran.do("play_again", game=1)["phase"] == "lobby"
        return end["you"] in end["winners"]


def test_open_pages_reconnect_at_the_same_card_and_play_on(household):
    household.finds_friends_figures_and_feedback()
    wins = 0
    for code in household.saved["pages"]:
        pages = household.reconnect(code)
        household.finds_the_table_as_it_was(code, pages)
        wins += household.finishes_the_game(code, pages)
        for page in pages:
            page.close()
    figures = read(household.ann, "/api/players/Ann/")
    assert (figures["games"], figures["rounds"], figures["wins"]) == (6, 12, wins)
