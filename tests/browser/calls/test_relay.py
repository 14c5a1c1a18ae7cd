"""Calls forced through a real coturn."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.coturn import Coturn
from tests.support.programs import until

CREDENTIALS = "spy.heard.filter(({type}) => type === 'ice').map(({servers}) => servers[0].username)"


@pytest.fixture
def coturn(namespace):
    coturn = Coturn(namespace=namespace)
    yield coturn
    coturn.remove()


@pytest.mark.whole_browser
def test_without_its_relay_the_game_goes_on_and_with_it_everyone_sees_and_hears(coturn, start_server, caller):
    server = start_server(**coturn.variables, SWIPE_RELAY_ONLY="on", SWIPE_TURN_SECONDS="10")
    ann, bob = [caller(server, name).sit() for name in ("Ann", "Bob")]
    ann.share()
    bob.share()
    expect(ann.advice("Video cannot get through to Bob")).to_be_visible()
    expect(ann.tile(1).get_by_role("img", name="Bob cannot be reached")).to_be_visible()
    expect(bob.advice("cannot get through to Ann")).to_be_visible()

    ann.send("configure", options={"players": 3, "robot_pace": "fast"})
    ann.button("Start game").click()
    until(lambda: any(person.state["legal"] for person in (ann, bob)), "a person's turn")
    mover = ann if ann.state["legal"] else bob
    move = mover.state["move"]
    mover.page.locator("#hand button").first.click()
    mover.page.locator("#action").click()
    until(lambda: min(ann.state["move"], bob.state["move"]) > move, "the play to be seen")

    # From here on, only credentials that were renewed are any good.
    lapse = max(int(person.ask(CREDENTIALS)[0].split(":")[0]) for person in (ann, bob))
    until(lambda: ann.ask(CREDENTIALS) and time.time() > lapse + 1, "the first credentials to lapse")
    coturn.start()
    cat = caller(server, "Cat", allowed=False).sit()
    cat.gets(0, 1)
    ann.gets(1)
    bob.gets(0)
    expect(ann.advice("cannot get through")).to_have_count(0)

    for person in (ann, bob, cat):
        assert {found["candidateType"] for found in person.ask("spy.stats('local-candidate')")} == {"relay"}
    assert "ALLOCATE processed, success" in coturn.log
