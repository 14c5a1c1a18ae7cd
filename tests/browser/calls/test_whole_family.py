"""Calls with more people than a table has seats."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.calls import SLOW_DEVICES, launch_in, tile_of
from tests.support.player import simple_move
from tests.support.programs import until
from tests.support.rigging import holding, position, rig, seconds_pass
from tests.support.table_page import SEEN_ALL_POINTERS, TablePage

WHOLE = ("Ann", "Gran", "Zoe", "TV")
# Two cores cannot carry all 55 connections, so a stand-in calls only the host and the latecomer.
CALL_ALL = ("Ann", "Zoe")
STAND_INS = ("Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Ida")
GRAN, GRAMPS = 1, 2
ARRIVED = """([tiles, isPainted]) => Promise.all(tiles.flatMap((tile) => [
  spy.playing(tile, "video").then((video) => (video?.showing || !isPainted) && video?.framesDecoded),
  spy.playing(tile, "audio").then((audio) => !audio?.muted && audio?.totalAudioEnergy),
]))"""
HAS_KEPT_ITS_CALLS = """() => {
  const earlier = spy.working ?? [];
  spy.working = spy.open().filter((each) => each.connectionState === "connected");
  return earlier.every((each) => spy.open().includes(each));
}"""


@pytest.fixture(scope="module")
def enclosed_chromium(playwright, namespace, tmp_path_factory):
    """With long buffers for sound, since eleven pages that wake every 10 ms would fill a core."""
    flags = (*SLOW_DEVICES, "--audio-buffer-size=4096")
    browser = launch_in(namespace, playwright, tmp_path_factory.mktemp("chromium"), flags, is_whole=False)
    yield browser
    browser.close()


def are_connected(*pair):
    return set(pair) <= set(WHOLE) or not set(pair).isdisjoint(CALL_ALL)


def lightened(person):
    """A call that fills both cores loses its connections, so each page does only what is needed."""
    add_script = person.page.context.add_init_script
    add_script(f"{SEEN_ALL_POINTERS}; spy.isThin = spy.rawSound = true")
    if person.name != "Ann":
        add_script("spy.marksSpeakers = false")
    if person.name in STAND_INS:
        add_script("localStorage.setItem('swipe.sound', false)")
        person.stand_in(*CALL_ALL)
    elif person.name not in CALL_ALL:
        # Otherwise the stand-ins would keep offering it calls that it never answers.
        add_script(f"spy.callOnly({list(WHOLE)})")
    return person


def all_see_and_hear(pages):
    """Waits until each page is playing new frames and new sound, in the tile of each that it calls.

    No connection that worked the last time may have been replaced since.
    """
    seats = [seat["name"] for seat in pages["Ann"].state["seats"]]

    def arrived(name):
        others = [other for other in pages if other != name and are_connected(name, other)]
        tiles = [tile_of(seats.index(other) if other in seats else other) for other in others]
        amounts = pages[name].page.evaluate(ARRIVED, [tiles, name in WHOLE])
        streams = [(name, sense, other) for other in others for sense in ("sees", "hears")]
        return {stream: amount or 0 for stream, amount in zip(streams, amounts, strict=True)}

    waiting = {stream: amount for name in pages for stream, amount in arrived(name).items()}

    def has_all_come():
        # Asking is dear, and a fake microphone beeps only now and then.
        time.sleep(0.5)
        for name in {name for name, _, _ in waiting}:
            for stream, amount in arrived(name).items():
                if amount > waiting.get(stream, amount):
                    del waiting[stream]
        return not waiting

    until(has_all_come, waiting, seconds=120)
    assert [name for name, person in pages.items() if not person.page.evaluate(HAS_KEPT_ITS_CALLS)] == []


def play_round(server, code, pages):
    """Each seat plays one card, from Gramps round to Gran, who goes out."""
    names = [seat["name"] for seat in pages["Ann"].state["seats"]]
    ranks = {(GRAMPS + step) % len(names): "QJ987654"[step] for step in range(len(names))}
    hands = [holding(f"{ranks[seat]}C" + ("" if seat == GRAN else " 2D")) for seat in range(len(names))]
    version = rig(server, code, position(*hands, pile="KS", turn=GRAMPS))
    for seat, rank in ranks.items():
        person = pages["Gran" if seat == GRAMPS else names[seat]]
        person.wait(f"spy.state().version >= {version} && spy.state().turn === {seat}")
        if person.name not in WHOLE:
            person.send(**simple_move(person.state))
            continue
        if person.name == "Gran":
            person.page.locator(".covers button", has_text=f"{names[seat]} Your turn").click()
        person.page.locator(f"#hand [data-rank='{rank}']").click()
        person.page.locator("#action").click()


def test_nine_people_a_tv_and_a_couple_see_and_hear_each_other_through_a_game(server, code, caller):
    def come(name, size="phone", path=""):
        person = caller(server, name, size=size, reduced_motion="reduce")
        pages[name] = lightened(person).sit(path)
        return person

    pages = {}
    ann = come("Ann")
    ann.send("configure", options={"players": 7, "rounds": 2})
    # It hears only a socket that opens after it is made, as the second player's does.
    couple = TablePage(come("Gran", "tablet").page, server, code)
    couple.add_player("Gramps")
    for name in STAND_INS:
        come(name)
    tv = come("TV", (1280, 720), "tv/")
    for person in pages.values():
        person.share_at_once()
    tv.button("Sound").click()
    all_see_and_hear(pages)

    ann.send("start")
    ann.wait("spy.state().phase === 'playing'")
    zoe = come("Zoe").share_at_once()
    ann.send("add_seat", peer=zoe.state["peer"])
    all_see_and_hear(pages)
    play_round(server, code, pages)
    ann.wait("spy.state().phase === 'round_over'")
    rig(server, code, seconds_pass(25))
    zoe.wait("spy.state().you === 7")
    all_see_and_hear(pages)
    play_round(server, code, pages)

    for name in WHOLE:
        expect(pages[name].page.locator(".results-heading")).to_have_text("Gran wins!")
    all_see_and_hear(pages)


def test_a_thirteenth_person_is_told_that_there_is_no_room_to_share(server, caller, player):
    ann, zoe = (caller(server, name).sit() for name in ("Ann", "Zoe"))
    ann.share()
    zoe.gets(0)
    others = [player(server, f"Cousin {number}").join() for number in range(11)]
    zoe.wait("spy.state().watchers.length === 9")

    def say(other, number, **side):
        other.tell_call(zoe.state["peer"], number, unable=False, **side)
        zoe.wait(
            f"spy.sent.some(({{to, data}}) => to === '{other.state['peer']}' && data.heard === {number})"
        )

    for other in others:
        say(other, 1, mic=True, place=1)
    zoe.button("Cam").click()
    expect(zoe.advice("12 people have a camera or microphone on")).to_be_visible()
    expect(zoe.button("Cam")).to_have_attribute("aria-pressed", "false")
    zoe.wait("!spy.live().length")
    zoe.gets(0)

    say(others[0], 2, mic=False, place=0)
    zoe.button("Cam").click()
    ann.sees(1)
