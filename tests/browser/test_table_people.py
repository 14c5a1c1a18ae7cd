"""The lobby, the host's powers, watchers and the TV."""

import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.player import Player
from tests.support.rigging import holding, seconds_pass
from tests.support.table_page import open_table

HOSTILE = ["<img src=x onerror=", "</title><b>\"'&amp;"]
NOTE_ALERTS = """
  window.alerts = new Set();
  navigator.vibrate = () => alerts.add("buzz");
  navigator.wakeLock.request = async () => alerts.add("awake") && null;
  OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => alerts.add("chime");
"""


def say_yes(table, label):
    table.page.locator("#question").get_by_role("button", name=label).click()


def test_the_host_chooses_and_the_others_see_it(visitors, server, code):
    ann = open_table(visitors, server, code, permissions=["clipboard-read", "clipboard-write"]).join("Ann")
    bob = open_table(visitors, server, code, "phone").join("Bob")
    ann.choose("swoop", players=2, target=300, robot_level="expert")
    expect(bob.page.locator("#in-force li").first).to_contain_text("Swoop for 2, to 300.")
    expect(ann.page.get_by_label("10s are swoops")).to_be_checked()
    expect(ann.page.get_by_label("Robot level")).to_have_value('"expert"')

    cy = Player(server, code, "Cy").join()
    expect(bob.page.locator("#standing")).to_contain_text("Cy is watching")
    ann.button("Make room for 3").click()
    expect(bob.seat(2)).to_contain_text("Cy")

    ann.choose(players=8).page.get_by_text("House rules").click()
    decks = ann.page.get_by_label("How many decks?")
    decks.select_option("2")
    expect(ann.page.locator("#refusal")).to_contain_text("Use 3 decks, or fewer players.")
    expect(decks).to_have_value("null")
    total = ann.page.get_by_label("What total ends the game?")
    for typed, kept in ("99", "300"), ("250", "250"):
        total.fill(typed)
        total.press("Enter")
        expect(total).to_have_value(kept)
    expect(bob.page.locator("#summary")).to_have_text("Lobby · to 250")
    expect(ann.page.locator("#refusal")).to_be_hidden()

    # Plain HTTP has no clipboard API.
    ann.page.evaluate("() => { navigator.clipboard.writeText = undefined }")
    ann.button("Copy link").click()
    expect(ann.page.locator("#toasts")).to_contain_text("Link copied")
    assert ann.page.evaluate("navigator.clipboard.readText()") == ann.url
    cy.close()


def test_lock_knock_remove_and_hand_over(visitors, server, code):
    ann = open_table(visitors, server, code, "phone").join("Ann")
    ann.tool("Players")
    ann.page.get_by_label("Lock the table").click()
    ann.sees(lambda state: state["locked"])
    ann.button("Close").click()

    bob = open_table(visitors, server, code, "phone").visit("Bob")
    expect(bob.page.get_by_role("heading", name="Knocking…")).to_be_visible()
    assert_accessible(bob.page)
    assert bob.state is None
    ann.button("Let in").click()
    expect(bob.seat(1)).to_contain_text("Bob")

    ann.tool("Players")
    ann.button("Remove: Bob").click()
    say_yes(ann, "Remove")
    expect(bob.page.locator("#outside")).to_contain_text("The host removed you")
    bob.button("Knock").click()
    ann.button("Let in: Bob").click()
    ann.button("Make host: Bob").click()
    expect(bob.button("Start game")).to_be_visible()
    expect(ann.page.get_by_label("Lock the table")).to_be_disabled()


def test_pause_nudge_and_lend(visitors, server, code):
    ann = open_table(visitors, server, code, "phone").join("Ann")
    bob = open_table(visitors, server, code, "phone").join("Bob")
    bob.page.evaluate(f"() => {{ {NOTE_ALERTS} }}")
    ann.start(players=2).plant(holding("2C 3C"), holding("KC QC JC"), turn=1)

    ann.tool("Pause")
    expect(bob.page.locator("#notices")).to_contain_text("Paused by Ann")
    expect(bob.action).to_have_text("Paused")
    bob.button("Resume").click()
    expect(ann.page.locator("#notices")).to_be_empty()

    ann.sees(lambda state: state["paused_by"] is None)
    ann.rig(seconds_pass(30))
    ann.button("Nudge").click()
    expect(bob.page.locator("#toasts")).to_contain_text("Ann says it’s your turn.")
    assert bob.page.evaluate("[...alerts].sort()") == ["awake", "buzz", "chime"]
    ann.rig(seconds_pass(30))
    ann.button("Let a robot play").click()
    expect(ann.seat(1)).to_contain_text("Lent to robot")
    expect(bob.page.locator("#notices")).to_contain_text("A robot is playing for you.")
    bob.page.mouse.click(300, 330)
    expect(ann.seat(1).locator(".seat-status")).to_be_empty()


def test_a_watcher_is_given_an_away_seat_and_another_sits(visitors, server, code):
    ann = open_table(visitors, server, code).join("Ann")
    bob = Player(server, code, "Bob").join()
    ann.start(players=2).plant(holding("2C"), holding("KC QC"))
    tablet = open_table(visitors, server, code, "phone").join("Bob’s tablet")
    expect(tablet.page.get_by_text("You’re watching")).to_be_visible()
    expect(tablet.button("Sit")).to_be_hidden()
    assert tablet.faults() == []

    bob.close()
    expect(ann.seat(1).locator(".seat-status")).to_have_text(re.compile("Away|Robot playing"))
    ann.tool("Players")
    ann.button("Give seat to").click()
    say_yes(ann, "Give seat")
    expect(tablet.page.locator("#hand button")).to_have_count(2)

    ann.button("Close").click()
    ann.tool("Leave")
    expect(ann.page.locator("#question")).to_contain_text("A robot takes your seat")
    cy = open_table(visitors, server, code, "sideways").join("Cy")
    say_yes(ann, "Leave")
    expect(ann.page.get_by_role("heading", name="You left the table")).to_be_visible()
    cy.button("Sit").click()
    assert cy.sees(lambda state: state["you"] is not None)["you"] == 0
    expect(cy.action).to_be_visible()


def test_the_tv_shows_the_table_and_receives_no_hand(visitors, server, code):
    tv = open_table(visitors, server, code, (1920, 1080)).join(suffix="tv/")
    expect(tv.page.get_by_role("img", name="QR code")).to_be_visible()
    ann, bob = (Player(server, code, name).join() for name in ("Ann", "Bob"))
    expect(tv.seat(1)).to_contain_text("Bob")
    assert_accessible(tv.page)
    ann.do("configure", options={"players": 2})
    ann.do("start")
    tv.plant(holding("9H JD", up="4C"), holding("KS"))
    ann.do("play", move=ann.sees(lambda state: state["hand"] == ["9H", "JD"])["move"], hand=["9H"], table=[])
    expect(tv.page.locator("#last-play")).to_have_text("Ann: a Nine")
    expect(tv.seat(0).get_by_role("img", name="4 of clubs")).to_be_visible()
    expect(tv.page.locator(".cut")).to_have_count(0)
    assert tv.faults() == []
    assert_accessible(tv.page)

    states = [frame for frame in tv.frames if frame["type"] == "state"]
    assert {(state["you"], len(state["hand"]), state["legal"]) for state in states} == {(None, 0, None)}
    assert "'JD'" not in str(tv.state)

    tv.plant(holding("3H"), holding("KS"), sheet=[[0, 5]] * 30)
    ann.do("play", move=ann.sees(lambda state: state["hand"] == ["3H"])["move"], hand=["3H"], table=[])
    for row in "31", "Total":
        expect(tv.page.get_by_role("rowheader", name=row, exact=True)).to_be_in_viewport(ratio=0.9)
    tv.resize((960, 300))
    expect(tv.page.locator("#results-sheet")).to_be_hidden()
    ann.close()
    bob.close()


def test_hostile_names_stay_text(visitors, server, code):
    own, other = HOSTILE
    ann = open_table(visitors, server, code).join(own)
    bob = Player(server, code, other).join()
    ann.start(players=2).plant(holding("KC"), holding("2C"), turn=1, sheet=[[495, 0]])
    expect(ann.action).to_have_text(f"{other}’s turn")
    bob.do("pause", on=True)
    expect(ann.page.locator("#notices")).to_contain_text(other)
    bob.do("pause", on=False)
    bob.do("play", move=bob.state["move"], hand=["2C"], table=[])
    expect(ann.page).to_have_title(f"{other} wins! · {code} · Swipe")
    ann.tool("Players")
    for place in ".seat-name:visible", ".standing-name", "#people-list bdi", "#scores thead bdi":
        expect(ann.page.locator(place)).to_have_count(len(HOSTILE))
        assert sorted(ann.page.locator(place).all_text_contents()) == sorted(HOSTILE)
    markup = "img[src=x], bdi *, .play-log li :not([translate=no]), .play-log [translate=no] *"
    expect(ann.page.locator(markup)).to_have_count(0)
    bob.close()
