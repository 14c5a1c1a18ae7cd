"""Presses as a person makes them: at a place on the screen, without asking whether a control is ready."""

from playwright.sync_api import expect

DOWN_MS = 40
# The test, and not the machine's speed, decides when half a second has passed, and when the word of it goes.
HOLD_THE_GUARD = """{
  const later = setTimeout, held = [];
  window.setTimeout = (run, wait, ...args) =>
    window.holding && [500, 2000].includes(wait) ? -held.push(() => run(...args)) : later(run, wait, ...args);
  window.release = () => { window.holding = false; for (const run of held.splice(0)) run(); };
}"""
NOTE_COMMANDS = """() => {
  window.sent = [];
  const send = tableSocket.send.bind(tableSocket);
  tableSocket.send = (text) => { sent.push(JSON.parse(text).type); send(text); };
}"""


def hold_the_guard(table):
    """From now until `release()` in the page, whatever starts to ignore presses goes on ignoring them."""
    table.painted()
    expect(table.page.locator("[data-settling]")).to_have_count(0)
    table.page.evaluate("window.holding = true")


def middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def sent(table):
    """The kinds of command that the page sends from now on."""
    table.page.evaluate(NOTE_COMMANDS)
    return lambda: [kind for kind in table.page.evaluate("sent") if kind not in ("ping", "pong", "ice")]


class Hand:
    """`tool` is "touch", "pen" or "mouse"."""

    def __init__(self, page, tool="touch", pause_ms=120):
        self.page, self.tool, self.pause_ms = page, tool, pause_ms
        self.devtools = page.context.new_cdp_session(page)

    def press(self, target, slide=0):
        """`target` is a locator or a point. A hurried press slides `slide` px to the right."""
        x, y = target if isinstance(target, tuple) else middle(target)
        self._send("touchStart", "mousePressed", x, y)
        self.page.wait_for_timeout(DOWN_MS)
        if slide:
            self._send("touchMove", "mouseMoved", x + slide, y)
        self._send("touchEnd", "mouseReleased", x + slide, y)
        self.page.wait_for_timeout(self.pause_ms)

    def press_with_two_thumbs(self, first, second):
        """The second lands before the first has lifted."""
        one, two = ({"id": at, "x": x, "y": y} for at, (x, y) in enumerate(map(middle, (first, second))))
        for kind, points in ("Start", [one]), ("Start", [one, two]), ("End", [one]), ("End", []):
            self.devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def drag(self, points):
        """Yields at each point, with the finger still down."""
        for step, point in enumerate(points):
            self._send(*(("touchMove", "mouseMoved") if step else ("touchStart", "mousePressed")), *point)
            yield
        self._send("touchEnd", "mouseReleased", *points[-1])

    def _send(self, touch, mouse, x, y):
        if self.tool == "touch":
            points = [] if touch == "touchEnd" else [{"x": x, "y": y}]
            self.devtools.send("Input.dispatchTouchEvent", {"type": touch, "touchPoints": points})
        else:
            button = {"button": "left", "buttons": int(mouse != "mouseReleased"), "clickCount": 1}
            self.devtools.send(
                "Input.dispatchMouseEvent", {"type": mouse, "x": x, "y": y, "pointerType": self.tool} | button
            )
