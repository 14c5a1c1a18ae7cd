"""Whoever picks and plays as fast as they can gets exactly what they picked, and sees it at once."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.hand import HOLD_THE_GUARD, Hand, hold_the_guard, middle, sent
from tests.support.rigging import holding
from tests.support.table_page import FORTY_CARDS, open_table

BOB = holding("KC KD KH KS QC QD 2C")
# A stylus on a phone also makes touch events, so the browser gives it no click.
TOUCHES_ARE_A_PEN = """Object.defineProperty(PointerEvent.prototype, "pointerType", { get: () => "pen" })"""


class SlowLine:
    """Holds back the page's moves until the test lets them through."""

    def __init__(self, page):
        self.held = []
        page.route_web_socket(re.compile("/ws/table/"), self._connect)

    def _connect(self, socket):
        self.socket, self.server = socket, socket.connect_to_server()
        socket.on_message(
            lambda text: self.held.append(text) if '"move":' in text else self.server.send(text)
        )

    def deliver(self, **changes):
        self.server.send(json.dumps(json.loads(self.held.pop()) | changes))


@pytest.fixture
def ann(visitors, server, code):
    ann = open_table(visitors, server, code, "phone", has_touch=True, reduced_motion="no-preference")
    ann.page.add_init_script(HOLD_THE_GUARD)
    return ann


@pytest.fixture
def deal(ann, server, player):
    def deal(own, **position):
        ann.join("Ann")
        bob = player(server, "Bob").join()
        ann.start(players=2).plant(own, BOB, **position)
        expect(ann.page.locator("#chat-button")).to_be_enabled()
        stands_still(ann)
        return bob

    return deal


def stands_still(table):
    table.page.wait_for_function(
        "() => !document.querySelector('#hand').getAnimations({subtree: true}).length"
    )


def last_play(table, move):
    state = table.sees(lambda state: state["move"] > move)
    return sorted(state["events"][0]["cards"])


@pytest.mark.parametrize("tool", ["touch", "pen", "mouse", "stylus"])
def test_a_card_one_more_all_and_the_yellow_button_take_every_quick_press(ann, deal, tool):
    if tool == "stylus":
        ann.page.add_init_script(TOUCHES_ARE_A_PEN)
    deal(holding(FORTY_CARDS))
    hand = Hand(ann.page, "touch" if tool == "stylus" else tool)
    more, every, yellow = ann.button("One more card"), ann.page.locator("#pick-all"), middle(ann.action)
    hold_the_guard(ann)
    for presses, cards in [
        ([ann.held("T")], ["TS"]),
        ([ann.held("4"), more, more, more], ["4C", "4D", "4H", "4S"]),
        ([ann.held("T")], ["TD"]),
        ([ann.held("X"), ann.held("5"), more, more, more], ["5C", "5D", "5S"]),
    ]:
        move = ann.state["move"]
        for target in [*presses, yellow]:
            hand.press(target, slide=0 if tool == "mouse" else 6)
        assert last_play(ann, move) == cards

    ann.page.evaluate("release()")
    move = ann.plant(holding(FORTY_CARDS))["move"]
    stands_still(ann)
    hold_the_guard(ann)
    for target in ann.held("Q"), every, every, yellow:
        hand.press(target)
    assert last_play(ann, move) == ["QD", "QH", "QS"]


def test_a_dealt_round_played_as_fast_as_a_practised_hand_loses_no_press(ann):
    ann.join("Ann").start(robot_pace="fast")
    hand, commands, meant = Hand(ann.page), sent(ann), []
    while (state := ann.sees(lambda state: state["legal"] or state["phase"] != "playing"))["legal"]:
        stands_still(ann)
        plays = sorted(state["legal"]["plays"], key=lambda play: (play["takes"], -play["most"]))
        if state["legal"]["flips"] and not state["flipped"] and (not plays or plays[0]["takes"]):
            hand.press(ann.slot(state["legal"]["flips"][0]))
            hand.press(ann.action)
            meant.append("flip")
            ann.sees(lambda now, state=state: now["move"] > state["move"])
            continue
        rank, most = plays[0]["rank"], plays[0]["most"]
        cards = ann.page.locator(f":is(#own-slots, #hand) [data-rank='{rank}']")
        if not state["flipped"]:
            hand.press(cards.first)
        elif not most:
            # A turned card has to be seen first. Any sooner is the second half of a double press.
            expect(ann.page.locator("#action[data-settling]")).to_have_count(0)
        if most > (0 if state["flipped"] else 1):
            hand.press(ann.page.locator("#pick-all"))
        seen = len(ann.frames)
        hand.press(ann.action)
        meant.append("play")
        ann.sees(lambda now, state=state: now["move"] > state["move"])
        answer = next(frame for frame in ann.frames[seen:] if frame.get("move") == state["move"] + 1)
        assert [card[0] for card in answer["events"][0]["cards"]] == [rank] * (most + bool(state["flipped"]))
    assert state["phase"] == "round_over"
    assert commands() == meant


def test_two_thumbs_may_overlap_and_no_card_moves_while_the_turn_goes_on(ann, deal):
    deal(holding("3C 5C 5C TC TC KC"))
    hand, king = Hand(ann.page), middle(ann.held("K"))
    for _ in range(2):
        move = ann.state["move"]
        hand.press_with_two_thumbs(ann.held("T").first, ann.action)
        assert last_play(ann, move) == ["TC"]
        stands_still(ann)
        assert middle(ann.held("K")) == king
    hand.press_with_two_thumbs(ann.held("5").first, ann.held("5").last)
    assert ann.confirm("Play two Fives")["pile"] == ["5C", "5C"]
    stands_still(ann)
    assert middle(ann.held("K")) != king


def test_a_turn_that_has_just_come_ignores_a_press_and_says_so_until_the_player_picks(ann, deal):
    bob = deal(holding("5C 5D 9C"), turn=1, pile="KS")
    hand, commands = Hand(ann.page), sent(ann)
    hand.press(ann.held("9"))
    hold_the_guard(ann)
    bob.do("play", move=bob.sees(lambda state: state["pile"] == ["KS"])["move"], hand=["2C"])
    expect(ann.action).to_have_text("Play a Nine and pick up 2")
    hand.press(ann.action)
    expect(ann.page.locator(".toast.beside")).to_have_text("That had only just changed. Press it again.")
    assert commands() == []
    for target in ann.held("5").first, ann.action, ann.action:
        hand.press(target)
    assert commands() == ["play"]


def test_a_turned_card_waits_only_for_as_long_as_a_double_press_would(ann, deal):
    deal(holding("9C", down="4H"))
    hand, commands = Hand(ann.page), sent(ann)
    hold_the_guard(ann)
    for target in ann.slot(0), ann.action:
        hand.press(target)
    expect(ann.action).to_have_text("Play a Four")
    expect(ann.action).to_have_attribute("data-settling", "again")
    hand.press(ann.action)
    expect(ann.page.locator(".toast.beside")).to_have_text("That had only just changed. Press it again.")
    ann.page.evaluate("release()")
    hand.press(ann.action)
    assert commands() == ["flip", "play"]


def test_a_double_tap_on_a_menu_button_lands_on_nothing_in_its_dialog(ann, deal):
    deal(holding("5C"))
    hand, dialog = Hand(ann.page), ann.page.locator("#settings")
    fields = "dialog => [...dialog.querySelectorAll('input')].map(input => [input.value, input.checked])"
    hold_the_guard(ann)
    hand.press(ann.button("Menu"))
    spot = middle(ann.button("Settings"))
    hand.press(spot)
    expect(dialog).to_be_visible()
    before = dialog.evaluate(fields)
    hand.press(spot)
    expect(dialog).to_be_visible()
    assert dialog.evaluate(fields) == before


def test_escape_closes_a_panel_and_keeps_the_pick(visitors, server, code, player):
    ann = open_table(visitors, server, code, "phone").join("Ann")
    player(server, "Bob").join()
    ann.start(players=2).plant(holding("5C KC"))
    ann.resize((360, 560))
    ann.held("K").click()
    for opener, panel in [
        ("Menu", "#menu"),
        ("React", "#reactions"),
        ("Chat", "#chat"),
        ("Enlarge Bob", ".seat.enlarged"),
        (re.compile("Pile"), "#spread"),
    ]:
        ann.button(opener).click()
        expect(ann.page.locator(panel)).to_be_visible()
        ann.page.evaluate("document.activeElement.blur()")
        ann.page.keyboard.press("Escape")
        expect(ann.page.locator(panel)).to_be_hidden()
        expect(ann.action).to_have_text("Play a King")
    ann.page.keyboard.press("Escape")
    expect(ann.action).to_have_text("Your turn: pick your cards")


def test_cards_leave_before_the_answer_and_come_back_with_the_reason(ann, deal):
    line = SlowLine(ann.page)
    bob = deal(holding("5C 9C TC TC KC"), pile="KS")
    hand, leaving = Hand(ann.page), ann.page.locator("#travel .awaiting")
    tens, reason = ann.held("T").locator("playing-card:visible"), ann.page.locator(".toast.beside")

    def play_a_ten():
        hand.press(ann.action)
        expect(leaving).to_have_attribute("card", "TC")
        expect(tens).to_have_count(1)

    def is_back(why):
        expect(reason).to_contain_text(why)
        expect(ann.page.locator("#travel > *")).to_have_count(0)
        expect(tens).to_have_count(2)
        expect(ann.held("T").first).to_have_attribute("aria-pressed", "true")
        expect(ann.page.locator("#action:not([data-settling])")).to_be_enabled()

    hand.press(ann.held("T").first)
    play_a_ten()
    assert bob.sees(lambda state: state["pile"])["pile"] == ["KS"]
    line.deliver(hand=["AS"])
    is_back("card")

    play_a_ten()
    line.socket.close(code=4408)
    is_back("The connection was lost")

    # The twin that is picked while the first is on its way can be played as soon as the answer has come.
    hold_the_guard(ann)
    play_a_ten()
    for target in ann.held("T").last, ann.action:
        hand.press(target)
    expect(reason).to_have_text("Your last move is still on its way.")
    ann.page.evaluate("release(); holding = true")
    line.deliver()
    expect(ann.page.locator("#cleared")).to_have_text("Cleared 2")
    hand.press(ann.action)
    line.deliver()
    expect(ann.page.locator("#cleared")).to_have_text("Cleared 3")
