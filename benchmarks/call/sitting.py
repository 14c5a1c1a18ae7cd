"""One game, with a phone in a network of its own and stand-ins for everyone else."""

import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser

from benchmarks.phone.visit import STOPWATCH, tap
from tests.support.browser import Visitors
from tests.support.calls import Caller
from tests.support.namespace import Home
from tests.support.player import simple_move
from tests.support.programs import until
from tests.support.table_page import SEEN_ALL_POINTERS

METER = Path(__file__).with_name("meter.js")
MOST_SEATS = 8
SECONDS_EACH_SPEAKS = 4
TAPS = 12
REST_MS = 250
PHONE = "Phone"


@dataclass
class Figures:
    cpu: float
    """The phone's whole browser, as a share of one core."""
    upload: float
    pixel_ratio: float
    pictures: int
    frame_rate: float
    """Of the pictures that arrived, on average."""
    worst_voice: tuple[float, float] | None
    """The least that any stand-in got of the phone's voice: of its packets, and of its sound in time."""
    idle: float
    """The share of the machine that was unused."""


class Sitting:
    def __init__(self, phones: Browser, others: Browser, home: Home, server: Any, people: int) -> None:
        self.home = home
        self.processes = phones.new_browser_cdp_session()
        self.visitors = Visitors(phones), Visitors(others)
        code = uuid.uuid4().hex[:10].upper()
        self.phone = _caller(self.visitors[0], server, code, PHONE)
        self.phone.page.context.add_init_script(path=STOPWATCH)
        self.phone.sit().send("configure", options={"players": min(people, MOST_SEATS)})
        self.tools = self.phone.page.context.new_cdp_session(self.phone.page)
        self.others = [
            _caller(self.visitors[1], server, code, f"Guest {number}").stand_in(PHONE).sit()
            for number in range(1, people)
        ]
        self.speakers = cycle(self.others)
        self.speaker = next(self.speakers)
        self.seconds = 0
        self.phone.send("start")
        until(self._play_to_the_phones_turn, "the phone's turn")

    def _play_to_the_phones_turn(self) -> bool:
        for other in self.others:
            if (state := other.state)["legal"]:
                other.send(**simple_move(state))
        return bool(self.phone.state["legal"])

    def begin_call(self) -> None:
        for person in self.phone, *self.others:
            person.share_at_once()
        for other in self.others:
            other.ask("speak(false)")
        connected = "spy.open().filter((each) => each.connectionState === 'connected').length"
        self.phone.wait(f"{connected} === {len(self.others)}")

    def talk(self, seconds: int) -> None:
        """The others speak in turn, and the phone all the time unless it is listening."""
        for _ in range(seconds):
            if self.seconds % SECONDS_EACH_SPEAKS == 0:
                self.speaker.ask("speak(false)")
                self.speaker = next(self.speakers)
                self.speaker.ask("speak(true)")
            self.seconds += 1
            self.phone.page.wait_for_timeout(1000)

    @contextmanager
    def phone_listening(self) -> Iterator[None]:
        """Silent, with its microphone still on."""
        self.phone.ask("speak(false)")
        yield
        self.phone.ask("speak(true)")

    def time_taps(self) -> float:
        """Picks a card and puts it back, by turns."""
        page = self.phone.page
        page.wait_for_function("() => !document.querySelector('#hand [data-settling]')")
        page.evaluate("timings.tap = []")
        for _ in range(TAPS):
            tap(page, self.tools, "#hand [data-rank]")
            page.wait_for_timeout(REST_MS)
        return median(page.evaluate("timings.tap"))  # type: ignore[no-any-return]

    def measure(self, seconds: int) -> Figures:
        voices = [other.ask("phonesVoice()") for other in self.others]
        samples = [self.phone.ask("pictures()")]
        before = self._counters()
        for _ in range(seconds):
            self.talk(1)
            samples.append(self.phone.ask("pictures()"))
        took, cpu, bits, idle, ticks = (
            now - then for now, then in zip(self._counters(), before, strict=True)
        )
        heard = [(then, each.ask("phonesVoice()")) for then, each in zip(voices, self.others, strict=True)]
        packets, sound = (
            min(_share_that_came(then[unit], now[unit]) for then, now in heard)
            for unit in ("packets", "samples")
        )
        arrived = _arrivals(samples)
        pictures = len({picture["track"] for picture in arrived})
        frames = sum(picture["frames"] for picture in arrived)
        decoded, shown = (sum(each["frames"] * each[key] for each in arrived) for key in ("decoded", "shown"))
        return Figures(
            cpu=cpu / took,
            upload=bits / took,
            pixel_ratio=decoded / (shown or 1),
            pictures=pictures,
            frame_rate=frames / took / (pictures or 1),
            worst_voice=(packets, sound),
            idle=idle / ticks,
        )

    def _counters(self) -> tuple[float, ...]:
        cpu = sum(each["cpuTime"] for each in self.processes.send("SystemInfo.getProcessInfo")["processInfo"])
        ticks = [int(each) for each in Path("/proc/stat").read_text().split()[1:9]]
        return time.monotonic(), cpu, self.home.uploaded_bits(), ticks[3] + ticks[4], sum(ticks)

    def close(self) -> None:
        for visitors in self.visitors:
            visitors.close()


def _caller(visitors: Visitors, server: Any, code: str, name: str) -> Any:
    caller = Caller(visitors, server, code, name, device_scale_factor=2, has_touch=True, is_mobile=True)
    caller.page.context.add_init_script(SEEN_ALL_POINTERS)
    caller.page.context.add_init_script(path=METER)
    return caller


def _share_that_came(before: dict[str, int], after: dict[str, int]) -> float:
    due = after["all"] - before["all"]
    return 1 - (after["missed"] - before["missed"]) / due if due > 0 else 0


def _arrivals(samples: list[list[dict[str, Any]]]) -> list[dict[str, Any]]:
    """Each picture in each second in which it moved, with that second's frames."""
    counted = {picture["track"]: picture["frames"] for picture in samples[0]}
    arrived = []
    for picture in (picture for sample in samples[1:] for picture in sample):
        if frames := picture["frames"] - counted.get(picture["track"], 0):
            arrived.append(picture | {"frames": frames})
        counted[picture["track"]] = picture["frames"]
    return arrived
