"""A Chromium with fake devices in a closed network, and what its pages see and hear."""

import json
from pathlib import Path

from playwright.sync_api import expect

from .browser import CHROMIUMS, HEADLESS_SHELL, THRIFTY, arguments
from .programs import need, until

SPY = Path(__file__).with_name("call_spy.js")
STAND_IN = Path(__file__).with_name("call_stand_in.js")
PLAIN_HOST = "cards.test"
"""Leads to loopback too, but browsers do not count it as secure."""
# The second fake camera is a depth camera, whose frames WebRTC cannot send.
SLOW_DEVICES = (*THRIFTY, "--use-fake-device-for-media-stream=device-count=3,fps=5")


def launch_in(namespace, playwright, folder, flags=SLOW_DEVICES, *, is_whole=True):
    """The headless shell is lighter than the whole browser, but gives every page the first fake devices."""
    program = need(*CHROMIUMS) if is_whole else need(HEADLESS_SHELL, *CHROMIUMS)
    names = (
        f"MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 10.77.*, EXCLUDE *.local"
    )
    return playwright.chromium.launch(
        executable_path=namespace.enclosed(program, folder),
        args=arguments(
            *flags,
            "--no-proxy-server",
            f"--host-resolver-rules={names}",
            "--deny-permission-prompts" if is_whole else "--use-fake-ui-for-media-stream",
            "--autoplay-policy=document-user-activation-required",
        ),
    )


def tile_of(who):
    """The selector for a seat's tile, by its number, or for a watcher's, by their name."""
    if isinstance(who, int):
        return f'.tile-media[data-seat="{who}"]'
    return f'.watcher[aria-label="{who}"] .tile-media'


class Caller:
    """One person's page. Only with `allowed` may it use a camera or a microphone."""

    def __init__(self, visitors, server, code, name, *, allowed=True, size="phone", url=None, **options):
        self.name = name
        self.page = visitors.new(size, permissions=["camera", "microphone"] if allowed else [], **options)
        self.page.context.add_init_script(path=SPY)
        self.site = url or server.url
        self.page.context.add_cookies([{"name": "swipe_name", "value": name, "url": self.site}])
        self.url = f"{self.site}/t/{code}/"

    def take_over(self, player):
        """Becomes the browser of this `Player`, whose seat it will get."""
        cookies = [{"name": name, "value": value, "url": self.site} for name, value in player.cookies.items()]
        self.page.context.add_cookies(cookies)
        return self

    def stand_in(self, *names):
        """Makes this a light page, which paints nothing and is on a call only with these people."""
        self.page.context.add_init_script(f"{{ {STAND_IN.read_text()}; standIn({json.dumps(names)}); }}")
        return self

    def sit(self, path=""):
        self.page.goto(self.url + path)
        self.page.locator("#felt").wait_for()
        self.page.wait_for_function("() => !document.querySelector('[data-late]:disabled')")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def settings(self):
        self.button("Menu").click()
        self.button("Settings").click()

    def share(self):
        for name in ("Mic", "Cam"):
            self.button(name).click()
        return self

    def share_at_once(self):
        """Without waiting for the buttons to settle, or to be painted."""
        for device in ("microphone", "camera"):
            self.page.locator(f".call-toggle[data-device={device}]").dispatch_event("click")
        self.wait("spy.live().length === 2")
        return self

    def ask(self, expression):
        return self.page.evaluate(f"() => {expression}")

    def wait(self, expression):
        return until(lambda: self.ask(expression), expression, seconds=90)

    def send(self, type, **fields):
        """Sends a command on the page's own socket."""
        self.page.evaluate("(frame) => spy.socket.send(JSON.stringify(frame))", {"type": type, **fields})

    @property
    def state(self):
        return self.ask("spy.state()")

    def tile(self, seat, part=""):
        return self.page.locator(f"{tile_of(seat)} {part}")

    def sees(self, seat):
        """Waits until that seat's tile shows frames that are being decoded now."""
        return self._rises(seat, "video", lambda stats: stats["showing"] and stats.get("framesDecoded"))

    def hears(self, seat):
        expect(self.tile(seat, "audio")).to_have_js_property("muted", False)
        return self._rises(seat, "audio", lambda stats: stats.get("totalAudioEnergy"))

    def gets(self, *seats):
        for seat in seats:
            self.sees(seat)
            self.hears(seat)

    def _rises(self, seat, kind, measure):
        first = {}

        def has_risen():
            stats = self.ask(f"spy.playing('{tile_of(seat)}', '{kind}')")
            amount = stats and measure(stats)
            return amount and amount > first.setdefault(stats["id"], amount) and stats

        return until(has_risen, f"{kind} from seat {seat}", seconds=90)

    def sees_self(self, seat):
        expect(self.tile(seat, "video")).to_have_css("opacity", "1")

    def sees_avatar(self, seat):
        expect(self.tile(seat, "video.showing")).to_have_count(0)

    def advice(self, text):
        return self.page.locator(".toast", has_text=text)
