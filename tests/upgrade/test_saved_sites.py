"""Sites that releases made and used, opened with today's code. `save.py` tells what happened at each."""

import gzip
import json
import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from tests.support.accounts import PASSWORD, sign_in
from tests.support.player import is_over, play_until
from tests.upgrade.site import (
    FIRST_RELEASE,
    KEPT,
    Browser,
    assert_same,
    browsers_of,
    come_back,
    member_behind,
    play_try,
    read,
    sample,
    upgraded,
)

# Latest first, since pytest shares a server among the tests that have it at the same place in their lists.
SITES = [
    (commit, database, way)
    for commit in ("e8a8d90", FIRST_RELEASE)
    for database in ("SQLite", "PostgreSQL")
    for way in ("restored", "in place")
]
WITH_A_KEPT_TABLE = [site for site in SITES if FIRST_RELEASE not in site]
TODAYS_NAMES = {"Tim": "Timothy", "Nana": "Gran"}


def on(sites):
    return pytest.mark.parametrize("site", sites, ids=" ".join, indirect=True)


class Site:
    """Its answers are all taken first, so that the tests which play on can share its server."""

    def __init__(self, server, saved):
        self.server, self.saved = server, saved
        self.browsers = browsers_of(server, saved)
        self.calendars = {path: read(Browser(server), path) for path in saved["calendars"]}
        self.links = {
            who: [token, member_behind(server, token)] for who, (token, _) in saved["links"].items()
        }
        self.players = {who: read(browser, "/api/me/")["players"] for who, browser in self.browsers.items()}
        self.tables = {}
        for code in saved["tables"]:
            pages, self.tables[code] = self.come_back(code)
            close(pages.values())
        self.pages = {
            path: {who: read(self.browsers[who], path) for who in saved_answers(saved, path)}
            for path in saved["pages"]
        }

    def come_back(self, code):
        return come_back(code, {who: self.browsers[who] for who in self.saved["tables"][code]})

    def figures(self, name):
        return self.browsers[name].get(f"/api/players/{name}/").json()


def saved_answers(saved, path):
    """By browser. To save time, only some addresses are asked of more than one that got the same answer."""
    asks_all = re.fullmatch(r"/|/funtistics/|/api/tables/.*|/api/games/.*/1/", path)
    return {
        who: each["answer"] for each in saved["pages"][path] for who in each["to"][: None if asks_all else 1]
    }


def is_member(saved, who):
    path = f"/api/tables/{KEPT}/"
    return path in saved["pages"] and isinstance(saved_answers(saved, path)[who], dict)


def close(pages):
    for page in pages:
        page.close()


@pytest.fixture(scope="module")
def site(request, new_data_dir):
    commit, database, way = request.param
    variables = {}
    if database == "PostgreSQL":
        variables["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    with upgraded(commit, way, new_data_dir(), **variables) as server:
        yield Site(server, sample(commit))


def under_todays_names(answer):
    """e8a8d90 kept the name, and the face drawn from it, that a member had before a rename or a merge."""
    text = re.sub(r'(?<=["=])(Tim|Nana)(?=")', lambda old: TODAYS_NAMES[old[0]], json.dumps(answer))
    return json.loads(text)


def as_a_single_event(lines):
    """e8a8d90 had one weekly event, in the table's zone. This is its first week, as it is listed today."""
    if isinstance(lines, int):
        return lines
    summary, start, uid, sequence, _ = lines
    zone, time = start.removeprefix("DTSTART;TZID=").split(":")
    at = datetime.fromisoformat(time).replace(tzinfo=ZoneInfo(zone))
    return [summary, f"DTSTART:{at.astimezone(UTC):%Y%m%dT%H%M%SZ}", f"{uid}-{at:%G-%V}", sequence]


def comparable(path, now, then):
    """Without what has been changed on purpose since e8a8d90."""
    if isinstance(now, int) or isinstance(then, int):
        return now, then
    if "?year=" in path:
        # The order of the bests depended on the database.
        return sorted(now), sorted(then)
    # A player's own lists have gained the rounds that they played as a member on other browsers.
    if path == "/funtistics/":
        return [link for link in now if link in then], then
    if path == "/account/data/" and "seats_played" in then:
        return now | {
            "seats_played": [seat for seat in now["seats_played"] if seat in then["seats_played"]]
        }, then
    return now, under_todays_names(then)


@on(SITES)
def test_each_browser_reads_the_figures_standings_and_replays_that_it_did_and_no_others(site):
    now, then = {}, {}
    for path, answers in site.pages.items():
        for who, answer in saved_answers(site.saved, path).items():
            if path == "/account/data/" and "sessionid" in site.browsers[who].cookies:
                # They have just signed in again.
                del answer["account"]["last_sign_in"]
            if path == "/" and not answer and is_member(site.saved, who):
                # The front page now seats a member at their table.
                answer = [f"/t/{KEPT}/"]
            now[path, who], then[path, who] = comparable(path, answers[who], answer)
    assert_same(now, then)


@on(WITH_A_KEPT_TABLE)
def test_links_and_calendars_lead_to_the_same_members_and_ended_ones_to_nobody(site):
    assert_same(site.links, site.saved["links"])
    saved = site.saved["calendars"]
    assert_same(site.calendars, {path: as_a_single_event(lines) for path, lines in saved.items()})


@on(SITES)
def test_everyone_finds_their_seat_cards_and_chat_and_those_who_were_shut_out_still_knock(site):
    for told in site.saved["tables"].values():
        for each in told.values():
            each["first"] = under_todays_names(each["first"])
            # e8a8d90 left an erased member's lines.
            each["chat"] = [line for line in each["chat"] if line["name"] != "Erin"]
            for line in each["chat"]:
                if line["name"] == "Nana":
                    # Gran is now shown the lines of the member whom she was merged with as her own.
                    del line["peer"]
            for knock in each["first"].get("knocks", []):
                # A knock ends with its socket, and the next one has a new peer.
                del knock["peer"]
    assert_same(site.tables, site.saved["tables"])


@on(SITES)
def test_a_browser_has_one_player_for_each_person_who_used_it(site):
    names = {who: sorted(player["name"] for player in players) for who, players in site.players.items()}
    expected = {who: [who] for who in ("Ann", "Bob", "Cyd", "Gus", "Gran", "Ida", "Lee")} | {"Dee": []}
    if KEPT in site.saved["tables"]:
        expected |= {"Nana": ["Gran"], "Tim, shared tablet": ["Gran", "Timothy"], "Lucía": ["Lucía"]}
        expected |= {who: [] for who in ("Rex", "Erin", "Pip, lost phone", "Kim", "Max")}
    assert_same(names, expected)


@on(SITES)
def test_counting_funtistics_afresh_changes_no_figure(site):
    before = read(site.browsers["Ann"], "/api/leaderboard/")
    site.server.swipe("rebuild_funtistics")
    assert read(site.browsers["Ann"], "/api/leaderboard/") == before


@on(SITES)
def test_a_password_still_signs_in(site):
    assert read(sign_in(site.server, "Bob"), "/account/data/")["account"]["name"] == "Bob"


@on(SITES)
def test_the_host_can_answer_a_knock_and_an_unspent_move_link_works(site):
    nosy = site.browsers["Nosy"].page_at("PLAYING").knock()
    cyd = site.browsers["Cyd"].page_at("PLAYING").join()
    cyd.do("admit", peer=cyd.sees(lambda state: state["knocks"])["knocks"][0]["peer"])
    assert nosy.next("state")["hand"] == []
    close([nosy, cyd])
    for code, link in site.saved["move_links"].items():
        phone = Browser(site.server).page_at(code).join(token=link["token"])
        phone.close()
        assert phone.state["hand"] == site.saved["tables"][code][link["of"]]["first"]["hand"]


@on(SITES)
def test_every_game_plays_to_its_end_and_each_round_counts_once_for_whoever_holds_the_seat(site):
    accounts = ["Ann", "Bob", "Cyd"]
    expected = {
        name: {part: site.figures(name)[part] for part in ("games", "wins", "rounds")} for name in accounts
    }
    for code in site.saved["tables"].keys() - {"OVER"}:
        pages, told = site.come_back(code)
        # The last browser to come has the seat.
        seated = {seat: who for who in told if (seat := told[who]["first"].get("you")) is not None}
        players = [pages[who] for who in seated.values()]
        earlier = players[0].state["sheet"]
        if code == "LOBBY":
            players[0].do("start")
        play_until(players, is_over)
        close(pages.values())
        end = players[0].state
        assert end["sheet"][:-1] == earlier
        for seat, name in enumerate(each["name"] for each in end["seats"]):
            if name in accounts:
                expected[name]["games"] += 1
                expected[name]["rounds"] += 1
                expected[name]["wins"] += seat in end["winners"]
            if seat in seated:
                owner = site.browsers[{"Timothy": "Tim"}.get(name, name)]
                replay = read(owner, f"/api/games/{end['game_id']}/rounds/{len(end['sheet'])}/")
                assert replay != 404, f"{name} at {code}"
                assert (replay["points"], replay["names"][seat]) == (end["sheet"][-1], name)
    assert_same({name: site.figures(name) for name in accounts}, expected)

    if KEPT in site.saved["tables"]:
        path = f"/api/tables/{KEPT}/"
        now, then = read(site.browsers["Ann"], path), site.pages[path]["Ann"]
        assert [each["name"] for each in now["games"][0]["players"]] == ["Ann", "Gran", "Timothy"]
        assert_same(now["games"][1:], then["games"])
        assert_same(now["members"], then["members"])


@on(WITH_A_KEPT_TABLE)
def test_an_unfinished_try_at_the_weeks_deal_plays_on(site):
    [path] = [
        path
        for path, answers in site.pages.items()
        if "/week/play/" in path and answers.get("Gran", 404) != 404
    ]
    gran = site.browsers["Gran"]
    total = play_try(gran, path)["seats"][0]["score"]
    scores = [line.split() for line in read(gran, f"/t/{KEPT}/week/")]
    assert [line[-1] for line in scores if line[0] == "Gran"] == [str(total)]
    assert len(scores) == 3


@on(WITH_A_KEPT_TABLE)
def test_a_guests_new_account_takes_the_rounds_from_before_the_upgrade(site):
    ida = site.browsers["Ida"]
    [player, *_] = site.players["Ida"]
    ida.submit(
        "/accounts/signup/", username="Ida", email="ida@example.org", password1=PASSWORD, player=player["id"]
    )
    game, data = site.saved["tables"]["OVER"]["Ida"]["first"]["game_id"], read(ida, "/account/data/")
    assert [each["number"] for each in data["rounds"] if each["game"] == game] == [1, 2]
    assert game in [each["game"] for each in data["games"]]


@on(WITH_A_KEPT_TABLE)
def test_erasing_a_member_reaches_what_was_stored_before_the_upgrade(site):
    """Last, since the other tests need these members."""
    ann = site.browsers["Ann"]
    members = ann.get(f"/t/{KEPT}/members/").text
    renamed_and_merged = re.findall(r'href="([^"]+)" aria-label="Link and more: (?:Timothy|Gran)"', members)
    rex = re.search(r'(?s)Former members.*?action="([^"]+)"', members)[1]
    for member in *renamed_and_merged, rex:
        ann.press(member, action="erase")
    backup = site.server.data_dir / "erased.backup"
    site.server.swipe("backup", backup)
    stored = gzip.decompress(backup.read_bytes()).decode()
    assert re.findall(r"\b(?:Tim|Timothy|Nana)\b", stored) == []
    # Rex has since knocked under his name, as a new guest.
    assert "Rex" not in json.dumps([read(ann, path) for path in site.pages])
    pages, told = come_back(KEPT, {"Ann": ann})
    close(pages.values())
    assert "Rex" not in [line["name"] for line in told["Ann"]["chat"]]
