"""Every screen and state that `make screenshots` photographs, and that a test checks for covered controls."""

import json
import time

from playwright.sync_api import expect

from .accounts import sign_up
from .browser import SIZES
from .player import Player, simple_move
from .programs import ROOT
from .rigging import holding
from .table_page import FORTY_CARDS, open_table

SCREENS = SIZES | {"small-sideways": (667, 375)}
TV = (1920, 1080)
UNREACHABLE = f"() => {{ {(ROOT / 'tests/support/reach.js').read_text()}; return unreachable(); }}"
FAMILY = ["Grandpa Joe", "Mia", "Aunt Rosalind"]
OTHERS = [
    holding("2C 3D 5H 5S 8C JD KS", up="KH 6C - 9D", down="2S 7H 4D QC"),
    holding("AD 4C 4H TC", up="- 3H - QD", down="- 8S 6D 2H"),
    holding("AC 2H 3C 6S 6H 7D 8H 9C JC JS QH KD KC", up="5D TH 8D JH", down="3S 4S 9S AH"),
    holding("7C 9H", up="- - 2D -", down="5C - KS 7S"),
    holding("AH 4S 9D JH QS", up="2C - 5S JD", down="6D - 3C KH"),
    holding("3D 6D 6H QH", up="9S AC - 4D", down="JS 5H 2D 7C"),
]
# Nothing fits but the Eight, so the robot before Ann plays it.
LAST_ROBOT = holding("8C 9H JS KC", up="QD KS - JC", down="3D 5S - 6C")
OWN = holding("AS 3H 3S 5C 7D 7H 7S TD JC QH KS", up="7C - QS -", down="2C 9D 4H -")
PILE = "KD QC QD JH 9S 8C 8H"
# Passing news stays until the tour has seen it at every size.
KEEP_NEWS = """{
  const later = setTimeout;
  window.setTimeout = (run, wait, ...args) =>
    window.keepsNews && wait === 5000 ? 0 : later(run, wait, ...args);
}"""
DROP_NEWS = """() => {
  window.keepsNews = false;
  for (const news of document.querySelectorAll(".toast:not(.with-button), .waits")) news.remove();
}"""
# A TV shows these only during a call, which would need cameras.
SHOW_CALL_BUTTONS = """() => {
  for (const button of document.querySelectorAll(".call-toggle:not(.same-room)")) button.hidden = false;
}"""
CUT_THE_LINE = """() => {
  window.RealSocket = WebSocket;
  window.WebSocket = class extends EventTarget { close() {} };
  WebSocket.OPEN = RealSocket.OPEN;
  tableSocket.onclose({ code: 1006 });
}"""
MEND_THE_LINE = """() => { window.WebSocket = RealSocket; dispatchEvent(new Event("online")); }"""


def restart_countdown(table):
    table.running_since = time.time()


def hosted_by(seat):
    def change(table):
        table.host = table.in_seat(seat).peer

    return change


def command(table, /, **fields):
    table.page.evaluate("text => tableSocket.send(text)", json.dumps(fields))


class Tour:
    """Calls `look(name, table)` with each picture on the screen."""

    def __init__(self, visitors, server, look, sizes=tuple(SCREENS), **browser):
        self.visitors, self.server, self.look = visitors, server, look
        self.sizes, self.browser = sizes, browser

    def open(self, code):
        table = open_table(self.visitors, self.server, code, **self.browser)
        table.page.add_init_script(KEEP_NEWS)
        return table

    def stop(self, name, table, tv=None):
        for size in self.sizes:
            if table.state and table.state["phase"] == "round_over":
                table.rig(restart_countdown)
            table.resize(SCREENS.get(size, size))
            table.painted()
            self.look(f"{name}-{size}", table)
        if tv:
            tv.sees(lambda state: state["version"] >= table.state["version"])
            tv.page.evaluate(SHOW_CALL_BUTTONS)
            tv.painted()
            self.look(f"{name}-tv", tv)

    def pages(self):
        newcomer = self.open("")
        newcomer.page.goto(self.server.url)
        self.stop("join", newcomer)
        newcomer.page.goto(f"{self.server.url}/learn/#3")
        expect(newcomer.page.locator(".held").first).to_be_visible()
        self.stop("lesson", newcomer)
        newcomer.page.goto(f"{self.server.url}/avatar/quick/?name=Ann")
        self.stop("quick-face", newcomer)

    def family(self, code):
        """From a game's end to a kept table, and its ways in."""
        account = sign_up(self.server)
        table = self.open(code)
        page = table.page
        self.sign_in(page, account)
        table.join()
        family = [Player(self.server, code, name).join() for name in FAMILY]
        # Reloading clears the cut.
        table.start().join().plant(holding("5C"), *OTHERS[:3], pile="6D", sheet=[[0, 490, 310, 120]])
        table.take_turn()
        table.page.evaluate(DROP_NEWS)
        self.stop("keep-offer", table)
        page.locator(".next .keep-button").click()
        page.locator("#keep-name").fill("Sunday cards")
        self.stop("keep", table)
        page.locator("#keep .primary").click()
        expect(page.locator("#dialog .same-time")).to_be_visible()
        page.keyboard.press("Escape")
        expect(page.locator(".next .same-time")).to_be_visible()
        self.stop("next-week-offer", table)
        page.locator(".next .same-time button").click()
        page.locator("[name=answer][value=in]").click()
        expect(page.locator("[name=answer][aria-pressed=true]")).to_be_visible()
        page.locator(".remind summary").click()
        self.stop("remind", table)
        table.state = None
        for name, address in {
            "table-page": "home/",
            "our-year": "record/year/",
            "greeting": "../../",
        }.items():
            page.goto(table.url + address)
            expect(page.locator(".shared-picture[hidden]")).to_have_count(0)
            self.stop(name, table)
        self.stop("invitation", self.open(code).visit())
        for player in family:
            player.close()

    def sign_in(self, page, account):
        cookies = account.cookies.items()
        page.context.add_cookies(
            [{"name": n, "value": value, "url": self.server.url} for n, value in cookies]
        )

    def score_keeper(self, code):
        table = self._organiser(code)
        page = table.page
        page.goto(f"{self.server.url}/score/")
        sheet = {"names": FAMILY, "entries": [["0", None, "31"], ["12", "0", "K K"]], "started": True}
        page.evaluate("sheet => localStorage['swipe.score-sheet'] = sheet", json.dumps(sheet))
        page.reload()
        page.click("[data-correct='0']")
        self.stop("score-correction", table)
        page.click("#cancel")
        page.click("#players")
        self.stop("score-players", table)
        page.click("#start")
        page.click("#save-sheet")
        page.locator("#dialog select").first.select_option(index=1)
        page.click("#dialog .primary")
        expect(page.locator("#dialog [name=erase]")).to_be_visible()
        self.stop("score-unfinished", table)
        page.keyboard.press("Escape")
        page.click("#save-sheet")
        expect(page.locator("#dialog [name=another]")).to_be_visible()
        self.stop("score-saved-before", table)

    def _organiser(self, code):
        account = sign_up(self.server)
        organiser = Player(self.server, code, cookies=account.cookies.get_dict()).join()
        organiser.do("keep", name="Sunday cards")
        organiser.close()
        table = self.open(code)
        self.sign_in(table.page, account)
        return table

    def week(self, code):
        table = self._organiser(code)
        page = table.page
        page.goto(f"{table.url}week/")
        page.locator("form .primary").click()
        page.locator(".held").first.click()
        self.stop("week", table)
        data = json.loads(page.locator(".week template").evaluate("data => data.content.textContent"))
        address = self.server.url + data["moves"]
        view = page.request.get(address).json()["views"][-1]
        while view["phase"] != "game_over":
            move = simple_move(view) if view["legal"] else {"type": "ready", "move": view["move"]}
            answer = page.request.post(address, data=move, headers={"X-CSRFToken": data["token"]})
            view = answer.json()["views"][-1]
        # The page is behind, so its move is answered with how things stand.
        page.locator(".action").click()
        expect(page.locator(".to-scores")).to_be_visible()
        expect(page.locator(".results-heading")).to_contain_text(
            f"You finished with {view['seats'][0]['score']} "
        )
        expect(page.locator(".winner")).to_have_count(0)
        self.stop("week-end", table)

    def game(self, code, seats, people):
        table = self.open(code).join("Ann")
        table.choose("boxed" if seats == 8 else None, players=seats, robot_pace="slow")
        family = [Player(self.server, code, name).join() for name in FAMILY[: people - 1]]
        tv = open_table(self.visitors, self.server, code, TV).join(suffix="tv/")
        table.sees(lambda state: state["watchers"])
        table.page.evaluate(DROP_NEWS)
        self.stop(f"lobby-{seats}", table, tv)
        table.rig(hosted_by(1))
        self.stop(f"guest-lobby-{seats}", table)
        table.rig(hosted_by(0))

        table.start()
        sheet = [
            [(seat * 37 + round * 23 + 12) % 71 * (seat != round) for seat in range(seats)]
            for round in range(3)
        ]
        others = [*OTHERS[: seats - 2], LAST_ROBOT]
        table.plant(OWN, *others, pile=PILE, sheet=sheet)
        # Reloading, with nothing stored, clears the cut and the first round from the log.
        table.page.evaluate("code => sessionStorage.removeItem(`swipe.log.${code}`)", code)
        table.join().plant(OWN, *others, pile=PILE, cleared="2C " * 23, sheet=sheet, turn=seats - 1)
        table.sees(lambda state: state["turn"] == 0)
        tv.page.locator(".cut").first.wait_for(state="detached")
        for card in table.held("3").all():
            card.click()
        self.stop(f"play-{seats}", table, tv)

        forty = holding(FORTY_CARDS, up="4H 9C QS -", down="2C 9D 4H 5S")
        table.plant(forty, *others, pile="KS QS JS 9S 8S 8D 7S 7C 6H 6C 6D", sheet=sheet)
        table.held("Q").click()
        self.stop(f"forty-{seats}", table)
        self._panels(table, seats)
        self._interruptions(table, seats, family[0])

        for name, last in ("round-end", sheet), ("game-end", [*sheet, *[[8] + [22] * (seats - 1)] * 17]):
            table.plant(holding("5C"), *others, pile="6D", sheet=last)
            table.take_turn()
            self.stop(f"{name}-{seats}", table, tv)
        for player in family:
            player.close()

    def _panels(self, table, seats):
        table.resize(SCREENS["phone"])
        for name, opener in {
            "menu": "#menu-button",
            "reactions": "#react-button",
            "chat": "#chat-button",
            "settings": "[data-open=settings].tool",
            "people": ".menu [data-open=people]",
        }.items():
            table.page.locator(f"{opener}:enabled").dispatch_event("click")
            expect(table.page.locator(f"#{name}")).to_be_visible()
            self.stop(f"{name}-{seats}", table)
            table.page.keyboard.press("Escape")

    def _interruptions(self, table, seats, other):
        page = table.page
        page.evaluate("window.keepsNews = true")
        watcher = Player(self.server, table.code).join(watch=True)
        expect(page.locator(".toast")).to_be_visible()
        self.stop(f"news-{seats}", table)
        page.evaluate(DROP_NEWS)
        watcher.close()

        command(table, type="lock", on=True)
        other.do("pause", on=True)
        table.sees(lambda state: state["locked"])
        knockers = [Player(self.server, table.code, name).knock() for name in ("Cousin Eve", "Uncle Walter")]
        table.sees(lambda state: len(state["knocks"]) == 2)
        self.stop(f"knock-{seats}", table)

        page.evaluate(CUT_THE_LINE)
        expect(page.locator("#lost")).to_be_visible()
        page.wait_for_function("() => !document.querySelector('#lost').getAnimations().length")
        self.stop(f"lost-{seats}", table)
        page.evaluate(MEND_THE_LINE)
        expect(page.locator("#lost")).to_be_hidden()
        for knock in table.state["knocks"]:
            command(table, type="remove", peer=knock["peer"])
        other.do("pause", on=False)
        table.sees(lambda state: not state["knocks"] and state["paused_by"] is None)
        for knocker in knockers:
            knocker.close()

    def alone(self, code):
        table = self.open(code).join("Ann")
        self.stop("alone-lobby", table)
        table.start().join().plant(OWN, *OTHERS[:3], pile=PILE)
        self.stop("alone-play", table)
        for name, sheet in ("alone-round-end", []), ("alone-game-end", [[0, 490, 310, 120]]):
            table.plant(holding("5C"), *OTHERS[:3], pile="6D", sheet=sheet)
            table.take_turn()
            self.stop(name, table)

    def couple(self, code):
        """Two players on one page, and a latecomer to their full table."""
        table = self.open(code).join("Ann").add_player("Aunt Rosalind")
        table.start(players=2).plant(OWN, OTHERS[0], pile=PILE)
        table.page.evaluate(DROP_NEWS)
        self.stop("covered", table)
        table.page.locator(".covers .primary").click()
        self.stop("uncovered", table)
        latecomer = Player(self.server, code, "Grandpa Joe").join()
        expect(table.button("Deal them in")).to_be_visible()
        # His tile comes a moment later, with the call's scripts, and moves the whole felt.
        expect(table.page.locator(".watcher")).to_be_visible()
        table.page.evaluate(DROP_NEWS)
        self.stop("latecomer", table)
        latecomer.close()

    def call(self, code):
        """With no camera or connection: the others only say that they are on the call."""
        table = self.open(code).join("Ann")
        page = table.page
        joe, *others = [Player(self.server, code, name).join() for name in FAMILY]
        table.start().plant(OWN, *OTHERS[:3], pile=PILE)
        others += [Player(self.server, code, name).join() for name in ("Cousin Eve", "Uncle Walter")]
        tv = open_table(self.visitors, self.server, code, TV).join(suffix="tv/")
        for page_there in table, tv:
            joe.tell_call(page_there.sees(lambda state: len(state["watchers"]) == 3)["peer"], 1, mic=True)
        # In Large and clear, the offer waits until the banners have gone.
        expect(page.locator(".first-call")).to_be_attached()
        page.evaluate(DROP_NEWS)
        for screen in page, tv.page:
            screen.locator(".cut").first.wait_for(state="detached")
        self.stop("call", table, tv)
        for _ in range(2):
            table.button("Not now").click()
        page.locator(".first-call .button").click()
        joe.tell_call(table.state["peer"], 2, mic=True, asked=1)
        expect(page.locator(".cannot-hear")).to_be_visible()
        self.stop("cannot-hear", table)
        page.locator(".cannot-hear .quiet").click()
        page.goto(f"{self.server.url}/sound/")
        expect(page.locator("sound-check .error")).to_have_count(2)
        self.stop("check-sound", table)
        for player in joe, *others:
            player.close()

    def look_back(self, code):
        table = self.open(code).join("Ann")
        bob = Player(self.server, code, "Bob").join()
        table.start(players=2)
        # Ann's moves go straight down her socket, since the round only has to be played.
        while (state := table.sees(lambda now: now["version"] >= bob.state["version"]))["phase"] == "playing":
            if state["legal"]:
                command(table, **simple_move(state))
            else:
                bob.act()
            bob.sees(lambda now, state=state: now["move"] > state["move"])
        command(table, type="ready", round=1)
        table.page.locator(".look-back-link:visible").click()
        expect(table.page.locator(".look-back .caption")).to_be_visible()
        bob.do("ready", round=1)
        expect(table.page.locator("#dialog .toast .primary")).to_be_visible()
        self.stop("look-back", table)
        bob.close()
