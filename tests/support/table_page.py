"""Drives the table page as a person would."""

import json
import re
from urllib.parse import quote

from playwright.sync_api import expect

from .player import simple_move
from .rigging import position, rig

SEEN_ALL_POINTERS = """localStorage.setItem("swipe.pointersSeen", '"play rank swipe flip"')"""
NOTE_SOCKET = """{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    if (this.url.includes("/ws/table/")) window.tableSocket = this;
    send.call(this, text);
  };
}"""
FORTY_CARDS = (
    "AS AH AD 2C 2D 2H 3S 3H 4C 4D 4S 4H 5C 5D 5S 6H 6S 7C 7D 7H 7S 7S "
    "8C 8D 9H 9S 9C TD TS JC JH JS QD QH QS KC KD KS XX XX"
)

# Lists what is wrong with the picture: scrolling, overlaps, and targets that are small or covered.
FAULTS = """() => {
  const faults = [];
  document.documentElement.dataset.probing = "";
  const root = document.documentElement;
  if (root.scrollHeight > innerHeight || root.scrollWidth > innerWidth) faults.push("the page scrolls");
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const name = (e) => e.ariaLabel || e.id || e.textContent.trim() || e.className;
  const targets = ":is(#hand, #own-slots, .actions, .next, .call-controls, #reactions) button, #pile, .tool";
  for (const target of shown(targets)) {
    const box = target.getBoundingClientRect();
    const least = Math.min(box.width, box.height);
    if (least < 43.9) faults.push(`${name(target)} is only ${least} px`);
    const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (!target.contains(hit)) faults.push(`${name(target)} cannot be hit`);
  }
  const parts = shown(".seat, #pile, #cleared, #hand, #own-slots button, .actions, .next, .sheet, .toolbar,"
    + ".banner, .toast.with-button, #hint, #last-play, #pointer, #reactions:not(.open)");
  const boxes = parts.map((part) => part.getBoundingClientRect());
  boxes.forEach((a, i) => {
    if (a.left < -1 || a.top < -1 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1) {
      faults.push(`${name(parts[i])} is cut off`);
    }
    boxes.slice(0, i).forEach((b, j) => {
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (across > 1 && down > 1) faults.push(`${name(parts[i])} overlaps ${name(parts[j])}`);
    });
  });
  delete root.dataset.probing;
  return faults;
}"""


class TablePage:
    """`state` is the last one that the page's socket was sent, and `frames` is everything."""

    def __init__(self, page, server, code):
        self.page, self.server, self.code = page, server, code
        self.url = f"{server.url}/t/{code}/"
        self.state, self.frames = None, []
        self.action = page.locator("#action")
        self.by_touch = False
        page.on(
            "websocket", lambda socket: "/ws/table/" in socket.url and socket.on("framereceived", self._hear)
        )

    def _hear(self, text):
        self.frames.append(json.loads(text))
        if self.frames[-1]["type"] == "state":
            self.state = self.frames[-1]

    def visit(self, name=None, suffix=""):
        """Follows the table's link, as someone who has been here before."""
        if name:
            self.page.context.add_cookies(
                [{"name": "swipe_name", "value": quote(name), "url": self.server.url}]
            )
        self.page.goto(self.url + suffix)
        return self

    def join(self, name=None, suffix=""):
        expect(self.visit(name, suffix).page.locator("#felt")).to_be_visible()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tool(self, name):
        """Presses a toolbar button, through the menu if it is folded away."""
        tool = self.page.locator("#menu").get_by_text(name, exact=True)
        if not tool.is_visible():
            self.page.locator("#menu-button").click()
        tool.click()

    def add_player(self, name):
        """Seats a second player on this page. `state` is then whichever of the two came last."""
        self.tool("Players")
        self.page.get_by_role("link", name="Add a player on this device").click()
        self.page.get_by_label("Their name").fill(name)
        self.button("Add").click()
        self.sees(lambda state: any("beside" in each for each in state["seats"] + state["watchers"]))
        return self

    def choose(self, preset=None, **options):
        """Sets options in the lobby, and waits for the server to agree."""
        folds = self.page.locator("#change-rules, #choices details")
        were_open = folds.evaluate_all("folds => folds.map((fold) => [fold.open, (fold.open = true)][0])")
        for name, value in (({"preset": preset} if preset else {}) | options).items():
            radio = self.page.locator(f"#choices input[name={name}][value='{json.dumps(value)}']")
            if radio.count():
                radio.click()
            else:
                self.page.locator(f"#choices select[name={name}]").select_option(json.dumps(value))
            self.sees(lambda state, name=name, value=value: (state | state["options"])[name] == value)
        folds.evaluate_all("(folds, were) => folds.forEach((fold, at) => (fold.open = were[at]))", were_open)
        return self

    def start(self, preset=None, **options):
        self.choose(preset, **options).button("Start game").click()
        self.sees(lambda state: state["phase"] != "lobby")
        return self

    def sees(self, check):
        """Waits until the page shows a state of which `check` is true."""
        # Playwright hears frames only while it is being called, so this waits through it.
        for tries in range(1, 320):
            if (state := self.state) and check(state):
                self.page.wait_for_function(
                    "version => document.querySelector('#table-page')?.dataset.version >= version",
                    arg=state["version"],
                    polling=10,
                )
                return state
            self.page.wait_for_timeout(min(20 * tries, 200))
        raise AssertionError(f"The state never came. The last was {self.state}")

    def rig(self, change):
        version = rig(self.server, self.code, change)
        return self.sees(lambda state: state["version"] >= version)

    def plant(self, *holdings, **rest):
        return self.rig(position(*holdings, **rest))

    def press(self, target):
        target.tap() if self.by_touch else target.click()

    def key(self, key):
        """Presses a key on the focused control, once that takes presses."""
        self.painted()
        expect(self.page.locator(":focus[data-settling]")).to_have_count(0)
        self.page.keyboard.press(key)

    def held(self, rank):
        return self.page.locator(f"#hand [data-rank='{rank}']")

    def slot(self, slot):
        return self.page.locator(f"#own-slots [data-slot='{slot}']")

    def seat(self, seat):
        return self.page.locator(f".seat:has([data-seat='{seat}'])")

    def confirm(self, label=re.compile(".")):
        """Presses the yellow button, and waits for the move to be made."""
        move = self.state["move"]
        expect(self.action).to_have_text(label)
        self.press(self.action)
        return self.sees(lambda state: state["move"] > move)

    def take_turn(self):
        move = simple_move(self.sees(lambda state: state["legal"]))
        for slot in [move["slot"]] if move["type"] == "flip" else move.get("table", []):
            self.press(self.slot(slot))
        for count, card in enumerate(move.get("hand", [])):
            targets = self.held(card[0])
            # A page that has just loaded may have its state before it has its cards.
            targets.first.wait_for()
            if count < targets.count():
                self.press(targets.nth(count))
            else:
                self.press(self.page.locator(".pick-more:visible, .pick-all:visible").first)
        return self.confirm()

    def painted(self):
        self.page.evaluate("() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        self.page.evaluate("() => new Promise(requestAnimationFrame)")

    def faults(self):
        self.painted()
        return self.page.evaluate(FAULTS)

    def resize(self, size):
        self.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))


def open_table(visitors, server, code, size="laptop", **options):
    """A new browser, not yet at the table. By default it has reduced motion and no pointers."""
    pointers = options.pop("pointers", False)
    table = TablePage(visitors.new(size, **{"reduced_motion": "reduce"} | options), server, code)
    table.by_touch = options.get("has_touch", False)
    table.page.context.add_init_script(NOTE_SOCKET)
    if not pointers:
        table.page.context.add_init_script(f"try {{ {SEEN_ALL_POINTERS} }} catch {{}}")
    return table
