"""Uses a release as a family would, then saves its backup and its answers.

Run `python -m tests.upgrade.save COMMIT` once for each release. A saved sample is never made again.
"""

import json
import re
import sys
import tempfile
from pathlib import Path

from tests.support import release
from tests.support.accounts import PASSWORD
from tests.support.player import is_over, play_until, simple_move

from .site import (
    FIRST_RELEASE,
    KEPT,
    SAVED,
    Browser,
    come_back,
    member_behind,
    play_try,
    read,
    server_on,
    unpack,
)

LAST_YEAR, THIS_YEAR = "2025-12-01T19:00Z", "2026-01-14T19:00Z"
READ_AT = "2026-01-14T19:03Z"


class Family:
    def __init__(self, server, is_first_release):
        """The first release had no kept tables, replays, move links or claims."""
        self.server, self.is_first_release = server, is_first_release
        self.browsers, self.links, self.tables, self.move_links = {}, {}, {}, {}
        self.paths = ["/", "/account/data/", "/api/leaderboard/"]
        self.calendars, self.pages = [], []

    def __getitem__(self, who):
        """A browser. Nobody types a name on a second one, such as "Lee, phone"."""
        return self.browsers.setdefault(who, Browser(self.server, None if "," in who else who))

    def sign_up(self, *names):
        for name in names:
            email = f"player{len(self.paths)}@example.org"
            self[name].submit("/accounts/signup/", username=name, email=email, password1=PASSWORD)
            assert self[name].is_signed_in
            self.paths.append(f"/api/players/{name}/")

    def sit(self, code, *names, **join):
        for who in names:
            if self[who].name:
                self[who].submit("/", name=who, code=code)
            self.pages.append(self[who].page_at(code).join(**join))
        return self.pages[-len(names) :]

    def deal(self, players, seats=None, **options):
        players[0].do("configure", options={"players": seats or len(players), "robot_pace": "fast"} | options)
        players[0].do("start")

    def play(self, players, done):
        play_until(players, done)
        state = players[0].state
        for number in range(len(state["sheet"]) if "game_id" in state else 0):
            self.paths.append(f"/api/games/{state['game_id']}/rounds/{number + 1}/")

    def play_a_little(self, players):
        """Stops on a person's turn, where the table stays until they move."""
        enough = players[0].state["move"] + 2 * len(players)
        self.play(players, lambda s: s["move"] >= enough and s["seats"][s["turn"]]["kind"] == "person")

    def go_home(self):
        while self.pages:
            self.pages.pop().close()

    def member(self, name):
        """The address of the organiser's page about them."""
        page = self["Ann"].get(f"/t/{KEPT}/members/").text
        return re.search(rf'href="([^"]+)" aria-label="Link and more: {name}"', page)[1]

    def key(self, name):
        return self.member(name).split("/")[-2]

    def note_links(self, suffix=""):
        for member in self["Ann"].get(f"/api/tables/{KEPT}/").json()["members"]:
            if member["token"] not in self.links.values():
                self.links[member["name"] + suffix] = member["token"]


def is_between_rounds(state):
    return state["phase"] == "round_over"


def a_game_long_ago(family):
    family.sign_up("Ann", "Bob", "Cyd", "Dee")
    family["Gus"].cookies.set("swipe_avatar", "13f9100001273", domain="127.0.0.1")
    players = family.sit("OLD", "Bob", "Gus")
    family.deal(players, rounds=1)
    family.play(players, is_over)


def keeping_a_table(family):
    players = family.sit(KEPT, "Ann", "Bob", "Gran", "Tim")
    family.deal(players, rounds=1, cover_after=None)
    family.play(players, is_over)
    players[0].do("keep", name="Sunday cards")
    for player in players:
        player.do("leave")


def a_game_with_new_members_and_a_visitor(family):
    for name in "Nana", "Rex", "Erin", "Lucía", "Dee", "Pip":
        family["Ann"].submit(f"/t/{KEPT}/members/", name=name)
    family.note_links()
    for who in "Nana", "Rex", "Erin", "Lucía", "Dee", "Bob, by link":
        family[who].open_link(family.links[who.partition(",")[0]])
    for name in "Gran", "Tim":
        family["Tim, shared tablet"].open_link(family.links[name])
    family["Dee"].press(f"/t/{KEPT}/account/")

    players = ann, *_ = family.sit(KEPT, "Ann")
    if is_over(ann.state):
        ann.do("play_again", game=ann.state["game"])
    ann.do("configure", options={"players": 8})
    players += family.sit(KEPT, "Nana", "Rex", "Erin", "Lucía", "Dee", "Bob, by link")
    players.append(family["Vic"].page_at(KEPT).knock())
    ann.do("admit", peer=ann.sees(lambda state: state["knocks"])["knocks"][0]["peer"])
    players[-1].next("state")
    family.deal(players, rounds=1)
    family.play(players, is_over)
    for player in players[1:]:
        player.do("chat", text="Good night")
        player.do("leave")


def evenings_with_real_cards(family):
    sheet = {"names": ["Annie", "Gran", "Erin", "Uncle Joe"], "rounds": "2"}
    members = [family.key("Ann"), family.key("Gran"), family.key("Erin"), ""]
    for number, entries in enumerate([["12 0 30 7", "0 9 61 44"], ["5 6 0 8", "4 3 0 1"]]):
        text = json.dumps(sheet | {"entries": [row.split() for row in entries]})
        saved = family["Ann"].submit("/score/save/", sheet=text, sheet_id=number, member=members)
    family["Ann"].submit(saved.url, strike="yes")


def a_try_at_the_weeks_deal(family, who, **how):
    browser = family[who]
    path = re.search(rf"/t/{KEPT}/week/play/(\w+)/", browser.submit(f"/t/{KEPT}/week/").text)
    family.paths += [path[0], *(f"/api/games/{path[1]}/rounds/{number}/" for number in (1, 2, 3))]
    play_try(browser, path[0], **how)


def changes_to_the_members(family):
    ann = family["Ann"]
    ann.submit(f"/t/{KEPT}/next/", day="2026-01-18", time="19:30", zone="Europe/Madrid", weekly="on")
    for who, answer in ("Ann", "in"), ("Gran", "in"), ("Bob", "out"):
        family[who].press(f"/t/{KEPT}/answer/", game_at="2026-01-18T19:30:00+01:00", answer=answer)
    for token in family.links.values():
        family.calendars.append(member_behind(family.server, token))
    family["Pip, lost phone"].open_link(family.links["Pip"])
    ann.submit(family.member("Pip"), action="new_link")
    ann.submit(family.member("Gran"), action="merge", twin=family.key("Nana"))
    ann.submit(family.member("Tim"), action="rename", name="Timothy")
    ann.submit(family.member("Bob"), action="promote")
    ann.submit(family.member("Rex"), action="remove")
    ann.submit(family.member("Erin"), action="erase")
    family.note_links(", new link")
    family.sign_up("Lucía")
    family.paths += [f"/api/tables/{KEPT}/", f"/t/{KEPT}/record.csv", f"/t/{KEPT}/week/"]
    family.paths += [f"/t/{KEPT}/record/?year={year}" for year in ("all", 2025, 2026)]
    family.paths += [f"/t/{KEPT}/record/{number}/" for number in range(1, 5)]


def the_kept_table_left_mid_round(family):
    players = ann, *_ = family.sit(KEPT, "Ann")
    ann.do("play_again", game=ann.state["game"])
    players += family.sit(KEPT, "Gran", "Tim")
    family.deal(players, rounds=1)
    players[2].do("chat", text="My turn?")
    family.play_a_little(players)
    # Gran borrows Kim's phone.
    players[1].send("move_link")
    family.sit(KEPT, "Kim", token=players[1].next("move_link")["token"])
    family.tables[KEPT] = ["Ann", "Gran", "Kim", "Tim", "Lucía", "Rex", "Erin", "Dee"]


def a_finished_game_whose_seats_changed_hands(family):
    players = ann, hank, bob = family.sit("OVER", "Ann", "Hank", "Bob")
    family.deal(players, rounds=2)
    family.play_a_little(players)
    hank.do("leave")
    family.play_a_little([ann, bob])
    [ida] = family.sit("OVER", "Ida")
    family.play([ann, ida, bob], is_between_rounds)
    bob.do("leave")
    [cyd] = family.sit("OVER", "Cyd")
    if not family.is_first_release:
        ida.send("move_link")
        [ida] = family.sit("OVER", "Ida, phone", token=ida.next("move_link")["token"])
    family.play([ann, ida, cyd], lambda state: state["round"] == 2)
    ann.close()
    family.play([ida, cyd], lambda state: state["seats"][0]["covered"])
    family.play_a_little([ida, cyd])
    [ann] = family.sit("OVER", "Ann")
    family.play([ann, ida, cyd], is_over)
    ida.do("chat", text="Well played")
    family.tables["OVER"] = ["Ann", "Ida", "Cyd"]


def a_game_between_rounds_and_a_deleted_account(family):
    players = family.sit("BETWEEN", "Bob", "Gus", "Dee")
    family.deal(players, rounds=2)
    family.play(players, is_between_rounds)
    for player in players:
        player.do("chat", text=f"Hello from seat {player.state['you']}")
    players[1].do("ready", round=1)
    family["Dee"].submit("/account/delete/", password=PASSWORD)
    family.tables["BETWEEN"] = ["Bob", "Gus"]


def a_locked_game_left_mid_round(family):
    players = cyd, gran, kit = family.sit("PLAYING", "Cyd", "Gran", "Kit")
    family.deal(players, rounds=1)
    family.play_a_little(players)
    cyd.do("remove", peer=kit.state["peer"])
    players[2:] = family.sit("PLAYING", "Lee")
    family.play_a_little(players)
    cyd.do("lock", on=True)
    gran.do("chat", text="¿Quién juega? 🃏")
    family.tables["PLAYING"] = ["Nosy", "Cyd", "Gran", "Lee", "Kit"]
    if not family.is_first_release:
        # Cyd borrows Max's phone, and Lee moves to his own.
        for player, who in (cyd, "Max"), (players[2], "Lee, phone"):
            player.send("move_link")
            family.sit("PLAYING", who, token=player.next("move_link")["token"])
            family.tables["PLAYING"].append(who)
        gran.send("move_link")
        family.move_links["PLAYING"] = {"of": "Gran", "token": gran.next("move_link")["token"]}


def a_guest_alone_with_a_robot(family):
    players = family.sit("ALONE", "Gus")
    family.deal(players, seats=2, rounds=1)
    family.play_a_little(players)
    family.tables["ALONE"] = ["Gus"]


def a_lobby(family):
    ida, bob = family.sit("LOBBY", "Ida", "Bob")
    ida.do("configure", preset="swoop", options={"players": 2, "rounds": 1, "robot_pace": "fast"})
    bob.do("chat", text="Soon")
    family.tables["LOBBY"] = ["Ida", "Bob"]


def use(family):
    server = family.server.start()
    a_game_long_ago(family)
    if not family.is_first_release:
        keeping_a_table(family)
    family.go_home()
    restart(server, THIS_YEAR)
    if not family.is_first_release:
        family.paths.append("/funtistics/")
        a_game_with_new_members_and_a_visitor(family)
        evenings_with_real_cards(family)
        a_try_at_the_weeks_deal(family, "Ann")
        a_try_at_the_weeks_deal(
            family, "Tim", choose=lambda view: simple_move(view | {"swipe_ranks": ["K", "Q"]})
        )
        a_try_at_the_weeks_deal(family, "Gran", moves=3)
        changes_to_the_members(family)
        the_kept_table_left_mid_round(family)
    for evening in (
        a_finished_game_whose_seats_changed_hands,
        a_game_between_rounds_and_a_deleted_account,
        a_locked_game_left_mid_round,
        a_guest_alone_with_a_robot,
        a_lobby,
    ):
        evening(family)
        family.go_home()
    family["Nosy"].page_at("PLAYING").knock().next("knocking")


def restart(server, date):
    server.kill()
    server.environment["TEST_CLOCK"] = date
    server.start()


def answers_of(family):
    browsers, server = family.browsers, family.server
    sample = {
        "date": READ_AT,
        "browsers": {who: {"name": b.name, "cookies": b.cookies.get_dict()} for who, b in browsers.items()},
        "move_links": family.move_links,
        "pages": {path: by_answer(path, browsers) for path in dict.fromkeys(family.paths)},
        "links": {who: [token, member_behind(server, token)] for who, token in family.links.items()},
    }
    calendars = family.calendars + [found for _, found in sample["links"].values() if found != 404]
    sample["calendars"] = {path: read(Browser(server), path) for path in calendars}
    sample["tables"] = {}
    for code, names in family.tables.items():
        pages, sample["tables"][code] = come_back(code, {who: browsers[who] for who in names})
        for page in pages.values():
            page.close()
    return sample


def by_answer(path, browsers):
    """Each answer once, with the browsers that got it."""
    alike = {}
    for who, browser in browsers.items():
        answer = read(browser, path)
        alike.setdefault(json.dumps(answer), {"to": [], "answer": answer})["to"].append(who)
    return list(alike.values())


def as_text(sample):
    """A line for each browser, page and table."""
    sections = []
    for name, part in sample.items():
        entries = part.items() if isinstance(part, dict) else []
        lines = ",\n".join(f"  {compact(key)}: {compact(value)}" for key, value in entries)
        sections.append(f"{compact(name)}: " + (f"{{\n{lines}\n}}" if lines else compact(part)))
    return "{\n" + ",\n".join(sections) + "\n}\n"


def compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def main(commit):
    backup = SAVED / f"{commit}.backup"
    assert not backup.exists(), f"{backup} is saved already"
    with tempfile.TemporaryDirectory() as code, tempfile.TemporaryDirectory() as data:
        server = server_on(LAST_YEAR, Path(data), root=unpack(Path(code), commit))
        family = Family(server, commit == FIRST_RELEASE)
        try:
            use(family)
            release.back_up(server, backup)
            restart(server, READ_AT)
            backup.with_suffix(".json").write_text(as_text(answers_of(family)))
            assert "Traceback" not in server.log, server.log
        finally:
            server.kill()


if __name__ == "__main__":
    main(sys.argv[1])
