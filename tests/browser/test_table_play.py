"""Playing at the table: by mouse, by touch and by keyboard, under each kind of rules."""

import re
import time
from itertools import count

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.player import Player
from tests.support.rigging import holding
from tests.support.table_page import FORTY_CARDS, open_table

SPARE = holding("2D 3D 4D 5D 6D KD", up="KH - - -", down="2S - - -")


def table_for_two(visitors, server, code, size="laptop", preset=None, options=None, **browser):
    """Ann in a browser, and Bob on a bare socket, who moves only when told to."""
    ann = open_table(visitors, server, code, size, **browser).join("Ann")
    bob = Player(server, code, "Bob").join()
    return ann.start(preset, players=2, **options or {}), bob


def test_two_people_and_two_robots_play_to_100_and_play_again(visitors, server, code):
    ann = open_table(visitors, server, code, "phone", reduced_motion="no-preference").join("Ann")
    bob = open_table(visitors, server, code, "sideways").join("Bob")
    ann.start(target=100, robot_pace="fast")
    assert [seat["kind"] for seat in ann.state["seats"]] == ["person", "person", "robot", "robot"]

    version = 0
    while (state := ann.sees(lambda s, v=version: s["version"] >= v and s["turn"] in (0, 1, None)))[
        "winners"
    ] is None:
        bob.sees(lambda s, state=state: s["version"] >= state["version"])
        if state["move"] > 25:
            # Waiting for cards to settle before each click would make a long game very slow.
            ann.page.emulate_media(reduced_motion="reduce")
        if state["phase"] == "playing":
            version = (ann, bob)[state["turn"]].take_turn()["version"]
            continue
        for person in ann, bob:
            person.button("Ready for next round").click()
        version = ann.sees(lambda s, state=state: s["round"] > state["round"])["version"]

    scores = [seat["score"] for seat in state["seats"]]
    assert max(scores) >= 100
    for person in ann, bob:
        expect(person.page.locator("#results-heading")).to_have_text(re.compile("wins?!"))
        expect(person.page.locator(".standing.winner .standing-total").first).to_have_text(
            f"total {min(scores)}"
        )
        expect(person.page.locator("#scores tbody tr")).to_have_count(len(state["sheet"]))
    bob.button("Play again").click()
    expect(bob.page.get_by_text("Waiting for Ann to start")).to_be_visible()
    expect(bob.page.locator(".last-game .won b").first).to_have_text(str(min(scores)))
    ann.sees(lambda state: state["phase"] == "lobby")
    expect(ann.page.locator(".game-podium")).to_be_visible()
    ann.button("Play again").click()
    expect(ann.button("Start game")).to_be_visible()


def test_the_yellow_button_names_what_a_pick_would_do(visitors, server, code):
    ann, bob = table_for_two(visitors, server, code)
    own = holding("3C 9C 9H 9S TD KS", up="9D - - -", down="2C 3H - -")
    ann.plant(own, SPARE, pile="QS JS JD JH 9S 9H")
    expect(ann.action).to_have_text("Your turn: pick your cards")
    expect(ann.page).to_have_title(re.compile("Your turn"))
    expect(ann.held("T").locator("playing-card")).to_have_attribute("swipe-tab", "Swipe")

    nines = ann.held("9")
    for target, label in [
        (nines.nth(0), "Play a Nine"),
        (ann.slot(0), "Play two Nines (Swipe!)"),
        (nines.nth(1), "Only four of a kind may lie together on the pile."),
        (nines.nth(1), "Play two Nines (Swipe!)"),
        (ann.held("K"), "Play a King and pick up 6"),
    ]:
        target.click()
        expect(ann.action).to_have_text(label)
    expect(ann.action).to_have_attribute("data-kind", "takes")
    expect(ann.page.locator("#felt [aria-pressed=true][data-rank]")).to_have_count(1)

    watcher = Player(server, code, "Cy").join()
    ann.sees(lambda state: state["watchers"])
    with ann.page.expect_websocket():
        ann.page.evaluate("document.dispatchEvent(new Event('avatar-saved'))")
    expect(ann.held("K")).to_have_attribute("aria-pressed", "true")

    ann.page.get_by_label("Hints").check()
    expect(ann.page.locator("#hint")).to_contain_text(re.compile(r"\w+ \w+"))
    expect(ann.page.locator("#felt button.hinted").first).to_be_visible()

    nines.nth(2).click()
    ann.button("All 2: pick two Nines").click()
    assert ann.confirm("Play two Nines (Swipe!)")["seats"][0]["table"][0]["up"] is None
    expect(ann.page.locator("#last-play")).to_have_text("Ann: two Nines, making four — Swipe!")
    expect(ann.page.locator("#last-play [translate=no]")).to_have_text("Ann")
    expect(ann.page.locator("#cleared")).to_have_text("Cleared 8")

    # A double click on the way to turning a card must not also play it.
    ann.slot(1).click()
    ann.action.dblclick(delay=120)
    assert ann.sees(lambda state: state["flipped"])["flipped"] == "3H"
    ann.held("3").click()
    ann.confirm("Play two Threes")
    expect(ann.action).to_have_text("Bob’s turn")

    ann.page.locator("#pile").click()
    expect(ann.page.locator("#spread playing-card")).to_have_count(2)
    ann.page.reload()
    expect(ann.page.get_by_label("Hints")).to_be_checked()
    watcher.close()
    bob.close()


def test_a_round_by_touch(visitors, server, code):
    ann, bob = table_for_two(visitors, server, code, "phone", has_touch=True, pointers=True)
    ann.plant(holding(FORTY_CARDS), SPARE)
    expect(ann.page.locator("#pointer")).to_be_visible()
    ann.button("Got it").tap()
    expect(ann.page.locator("#pointer")).to_be_hidden()
    for target, label in [
        (ann.held("K"), "Play a King"),
        (ann.button("One more card"), "Play two Kings"),
        (ann.held("K"), "Play a King"),
        (ann.held("K"), "Your turn: pick your cards"),
    ]:
        target.tap()
        expect(ann.action).to_have_text(label)

    ann.plant(holding("5C 5D 5H 8C 8D 8H", up="5S 8S - -", down="- - 4H -"), SPARE)
    finger = ann.page.context.new_cdp_session(ann.page)

    def touch(kind, rank=None, lift=0):
        box = rank and ann.held(rank).first.bounding_box()
        points = [{"x": box["x"] + 20, "y": box["y"] + 30 - lift}] if box else []
        # Stamped as one quick movement, however long the machine takes to deliver it.
        finger.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": next(clock)}
        )

    clock = count(time.time(), 0.012)
    touch("touchStart", "8")
    ann.page.wait_for_timeout(700)
    touch("touchEnd")
    expect(ann.action).to_have_text("Play an Eight")
    ann.button("All 4: pick four Eights").tap()
    ann.confirm("Play four Eights (Swipe!)")

    clock = count(time.time(), 0.012)
    touch("touchStart", "5")
    touch("touchMove", "5", lift=20)
    touch("touchMove", "5", lift=40)
    touch("touchEnd")
    move = ann.confirm("Play four Fives (Swipe!)")["move"]

    expect(ann.slot(2)).to_have_text("Turn over")
    for _ in range(3):
        ann.slot(2).tap()
    expect(ann.slot(2)).to_have_attribute("aria-pressed", "true")
    assert ann.state["move"] == move
    ann.confirm("Turn over this face-down card")
    ann.page.locator("#pile").tap()
    ann.button("Close").tap()
    ann.confirm("Play a Four")
    expect(ann.page.locator("#results-heading")).to_have_text("You went out")
    expect(
        ann.page.get_by_role("img", name=re.compile("Left with two Twos, a Three, .* two Kings"))
    ).to_be_visible()
    expect(ann.page.locator("#countdown")).to_have_text(re.compile(r"Next deal \d+"))
    ann.button("Ready for next round").tap()
    expect(ann.button("Waiting for Bob")).to_be_visible()
    bob.do("ready", round=1)
    expect(ann.page.locator("#summary")).to_have_text("Round 2 · to 500")
    bob.close()


def test_a_round_by_keyboard_alone_with_each_play_spoken(visitors, server, code):
    ann = open_table(visitors, server, code).join("Ann")
    bob = Player(server, code, "Bob").join()
    keys, spoken = ann.page.keyboard, ann.page.locator("#spoken")

    def tab_to(target, key="Tab"):
        for _ in range(60):
            if target.evaluate("element => element === document.activeElement"):
                return
            keys.press(key)
        raise AssertionError(f"{key} never reaches {target}")

    def play(label):
        move = ann.state["move"]
        expect(ann.action).to_have_text(label)
        tab_to(ann.action)
        ann.key("Enter")
        ann.sees(lambda state: state["move"] > move)

    tab_to(ann.button("Start game"))
    ann.key("Enter")
    ann.sees(lambda state: state["phase"] == "playing")
    expect(ann.action).to_be_focused()
    ann.plant(holding("7C 7D 7H TS", up="7S - - -", down="- 2H - -"), holding("KC KD"), pile="KS", turn=1)
    bob.do("play", move=bob.sees(lambda state: state["pile"] == ["KS"])["move"], hand=["KC"], table=[])
    ann.plant(holding("7C 7D 7H TS", up="7S - - -", down="- 2H - -"), pile="KS KC")
    expect(spoken).to_contain_text("Bob: a King, making two")
    expect(spoken).to_contain_text("Your turn. The pile: two Kings on top.")

    keys.press("Shift+Tab")
    tab_to(ann.page.get_by_role("button", name="10 of spades, swipe card"), "ArrowRight")
    keys.press("Space")
    play("Play a Ten (Swipe!)")
    expect(spoken).to_contain_text("Ann: a Ten — Swipe!")

    for label in "Play four Sevens (Swipe!)", "Play three Sevens":
        keys.press("7")
        expect(ann.action).to_have_text(label)
    keys.press("Escape")
    keys.press("7")
    play("Play four Sevens (Swipe!)")
    keys.press("f")
    play("Turn over this face-down card")
    play("Play a Two")

    expect(ann.page.locator("#results-heading")).to_be_focused()
    assert_accessible(ann.page)
    tab_to(ann.page.locator("#ready"))
    ann.key("Enter")
    ann.sees(lambda state: state["seats"][0]["ready"])
    bob.close()


def test_a_swoop_round_with_a_forced_pick_up(visitors, server, code):
    ann, bob = table_for_two(visitors, server, code, "phone", "swoop")
    ann.plant(holding("9C", down="XX - - -"), SPARE, pile="9S 9H 9D 4C")
    expect(ann.action).to_have_text("Pick up 4 cards")
    ann.held("9").click()
    expect(ann.action).to_have_text("Nines are too high to go on Fours.")
    ann.button("Pick up").click()
    assert ann.sees(lambda state: not state["pile"])["hand"] == ["4C", "9C", "9D", "9H", "9S"]

    ann.held("9").first.click(modifiers=["Shift"])
    flash = ann.page.evaluate_handle(
        """() => {
          const seen = [];
          new MutationObserver(([change]) => seen.push(change.addedNodes[0]?.textContent))
            .observe(document.querySelector("#centre"), { childList: true });
          return seen;
        }"""
    )
    ann.confirm("Play four Nines (Swoop!)")
    assert "SWOOP!" in flash.json_value()
    ann.slot(0).click()
    ann.confirm("Turn over this mystery card")
    expect(ann.page.locator("#fan").get_by_role("img", name="Joker")).to_have_attribute("swipe-tab", "Swoop")
    ann.confirm("Play a Joker (Swoop!)")
    ann.take_turn()
    expect(ann.page.locator("#results-heading")).to_have_text("You went out")
    bob.close()


def test_a_round_with_each_other_layout(visitors, server, code):
    ann, bob = table_for_two(visitors, server, code, "sideways", "boxed", {"layout": "face_down"})
    assert len(ann.state["hand"]) == 16
    expect(ann.page.locator("#own-slots .down")).to_have_count(4)
    expect(ann.seat(1).get_by_role("img", name="face-down card")).to_have_count(4)
    ann.plant(holding("XX", down="- - - 5C"), holding("2D", down="3D 4D - -"), pile="AS")
    expect(ann.page.get_by_role("button", name="SWIPE card, swipe card")).to_be_visible()
    while ann.take_turn()["phase"] == "playing":
        pass
    assert ann.state["result"]["points"] == [0, 9]

    ann.tool("End game")
    ann.page.locator("#question").get_by_role("button", name="End game").click()
    ann.button("Play again").click()
    ann.sees(lambda state: state["phase"] == "lobby")
    assert len(ann.start(layout="none").state["hand"]) == 20
    expect(ann.page.locator(".slot:visible")).to_have_count(0)
    assert ann.faults() == []
    ann.plant(holding("TC 6C 6D"), holding("KD"), pile="AS")
    while ann.take_turn()["phase"] == "playing":
        pass
    assert ann.state["result"]["points"] == [0, 10]
    bob.close()


def test_cards_in_flight_never_leave_a_wrong_picture(visitors, server, code):
    ann, bob = table_for_two(visitors, server, code, "phone", reduced_motion="no-preference")
    ann.plant(holding("2C"), holding("TC TD 9C 9D 9H 9S KC 5C"), pile="QS QD", turn=1)
    bob.sees(lambda state: state["pile"] == ["QS", "QD"])
    for cards in ["TC"], ["9C", "9D", "9H", "9S"], ["TD"], ["5C"]:
        bob.do("play", move=bob.state["move"], hand=cards, table=[])
    ann.sees(lambda state: state["pile"] == ["5C"])
    expect(ann.page.locator("#travel > *, .flash")).to_have_count(0)
    expect(ann.page.locator("#fan playing-card")).to_have_attribute("card", "5C")

    ann.plant(holding("2C"), holding("KC"), pile="5C", sheet=[[0, 495]])
    ann.take_turn()
    expect(ann.page.locator(".balloon").first).to_be_attached()
    expect(ann.page.locator("#results-heading")).to_have_text("You win!")
    ann.button("Play again").click()
    expect(ann.page.locator("#celebration > *")).to_have_count(0)
    bob.close()
