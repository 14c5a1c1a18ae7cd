"""Catching up, faces, reactions, Last round and the toolbar."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import SIZES, assert_accessible
from tests.support.player import Player, play_until
from tests.support.programs import until
from tests.support.rigging import holding, rig, seconds_pass
from tests.support.table_page import FORTY_CARDS, open_table


def area(locator):
    box = locator.bounding_box()
    return box["width"] * box["height"]


def test_someone_who_comes_back_on_another_device_is_told_what_a_robot_played(visitors, server, code):
    bob = Player(server, code, "Bob").join()
    ann = open_table(visitors, server, code, "phone").join("Ann")
    bob.do("configure", options={"players": 2, "robot_pace": "fast"})
    bob.do("start")
    cookies = ann.page.context.cookies()
    ann.page.close()
    bob.sees(lambda state: state["seats"][1]["away"])
    rig(server, code, seconds_pass(8))
    play_until([bob], lambda state: state["move"] >= 6 and state["turn"] == 0)

    ann = open_table(visitors, server, code, "phone")
    ann.page.context.add_cookies(cookies)
    note = ann.join().page.locator(".toast", has_text=f"You missed {bob.state['move']} moves.")
    expect(note).to_contain_text(re.compile(r"A robot played .+ for you\."))
    assert ann.faults() == []
    note.get_by_role("button", name="Log").click()
    by_robot = [move for frame in ann.frames for move in frame.get("moves", []) if move["by_robot"]]
    expect(ann.page.locator("#scores li", has_text="Robot for Ann:")).to_have_count(len(by_robot))
    expect(ann.page.locator("#scores li")).to_have_count(bob.state["move"] + 1)

    ann.join().painted()
    expect(ann.page.locator("#chat-button")).to_be_enabled()
    expect(ann.page.locator(".toast")).to_have_count(0)
    bob.close()


def test_a_table_that_waits_says_for_whom_and_offers_a_robot(visitors, server, code):
    ann = open_table(visitors, server, code).join("Ann")
    bob = Player(server, code, "Bob").join()
    ann.start(players=2, cover_after=None).plant(holding("2C 5D"), holding("3C 4C"), turn=1)
    bob.close()
    ann.sees(lambda state: state["seats"][1]["away"])
    ann.rig(seconds_pass(61))
    expect(ann.page.locator(".banner")).to_contain_text("Waiting for Bob to come back.")
    ann.button("Let a robot play").click()
    expect(ann.page.locator("#last-play")).to_contain_text("Robot for Bob: a")


@pytest.mark.parametrize("size", SIZES)
def test_a_relative_has_more_room_than_six_robots_and_a_tap_gives_more(visitors, server, code, size):
    ann = open_table(visitors, server, code, size).join("Ann")
    bob = Player(server, code, "Bob").join()
    ann.start(players=8).plant(holding("5D"), holding("3C 4C"), turn=1)
    face, robot = (ann.seat(seat).locator(".tile") for seat in (1, 2))
    assert ann.faults() == []
    in_play = area(face)
    assert in_play > 2.5 * area(robot)

    enlarge = ann.button("Enlarge Bob")
    enlarge.dblclick(position={"x": 20, "y": 50})
    expect(enlarge).to_have_attribute("aria-pressed", "true")
    assert area(face) > 1.25 * in_play
    bob.do("play", move=bob.state["move"], hand=["3C"])
    ann.plant(holding("5D"))
    expect(enlarge).to_have_attribute("aria-pressed", "false")
    ann.take_turn()
    expect(ann.page.locator(".results-heading")).to_have_text("You went out")
    until(lambda: area(face) > in_play, "the face to grow between rounds")
    assert ann.faults() == []
    bob.close()


def test_a_reaction_is_seen_and_spoken_everywhere_but_where_it_is_turned_off(visitors, server, code):
    ann = open_table(visitors, server, code, "phone", has_touch=True).join("Ann")
    bob = open_table(visitors, server, code).join("Bob")
    tv = open_table(visitors, server, code).join(suffix="tv/")
    expect(bob.button("Clap")).to_be_visible()
    ann.button("React").tap()
    assert_accessible(ann.page)
    ann.button("Clap").tap()
    for table in ann, bob, tv:
        picture = table.seat(0).locator(".reaction img")
        expect(picture).to_be_visible()
        assert picture.evaluate("img => img.parentElement.getAnimations().length") == 0
        expect(table.page.locator("#spoken")).to_contain_text("Ann claps")

    bob.tool("Settings")
    bob.page.get_by_role("checkbox", name="Reactions").uncheck()
    expect(bob.join().page.locator("#chat-button")).to_be_enabled()
    expect(bob.button("Clap")).to_be_hidden()
    ann.button("Love").tap()
    expect(tv.page.locator("#spoken")).to_contain_text("Ann sends love")
    while not any(frame.get("reaction") == "love" for frame in bob.frames):
        bob.painted()
    bob.painted()
    assert bob.page.locator(".reaction").count() == 0
    ann.button("Close reactions").tap()

    ann.start(players=8, robot_pace="slow").plant(holding(FORTY_CARDS), pile="KS")
    for size, reaction, said in ((360, 640), "Wow", "Ann says wow"), ((844, 390), "Groan", "Ann groans"):
        ann.resize(size)
        ann.button(reaction).tap()
        expect(tv.page.locator("#spoken")).to_contain_text(said)
        assert ann.faults() == []
    ann.resize((360, 560))
    expect(ann.button("React")).to_be_visible()

    alone = open_table(visitors, server, f"{code}X").join("Cy")
    expect(alone.button("Clap")).to_be_visible()
    expect(alone.start().button("Clap")).to_be_hidden()


def test_everyone_is_told_of_the_last_round_and_the_game_ends_with_it(visitors, server, code):
    ann = open_table(visitors, server, code).join("Ann")
    bob = open_table(visitors, server, code, "phone").join("Bob")
    ann.start(players=2).plant(holding("5D"), holding("3C 4C"))
    ann.tool("Last round")
    expect(bob.page.locator(".toast", has_text="The game ends when this round does.")).to_be_visible()
    expect(bob.join().page.locator("#summary")).to_have_text("Round 1 · Last round")
    expect(bob.page.locator("#last-round")).to_have_attribute("hidden", "")
    ann.tool("Play on")
    expect(bob.page.locator(".toast", has_text="called off")).to_be_visible()
    ann.tool("Last round")
    ann.sees(lambda state: state["last_round"])
    ann.take_turn()
    expect(bob.page.locator(".results-heading")).to_have_text("Ann wins!")


def test_a_laptop_has_the_ten_named_buttons_within_one_press(visitors, server, code):
    ann = open_table(visitors, server, code).join("Ann")
    tv = Player(server, code).join(watch=True)
    ann.start(players=2, robot_pace="slow").plant(holding("5D 6D"))
    for width in 1440, 1100:
        ann.resize((width, 800))
        assert ann.faults() == []
        shown = [text.strip() for text in ann.page.locator(".tools .tool:visible").all_inner_texts()]
        assert shown == [
            *("TV on", "Hints", "Chat", "More", "Rules", "Help", "Settings"),
            *("Friends", "Funtistics", "Feedback", "End game", "Leave"),
        ]
    tv.close()


@pytest.mark.parametrize("size", [(1920, 1080), (1280, 720)])
def test_a_tv_shows_every_round_of_a_long_game(visitors, server, code, size):
    ann = open_table(visitors, server, code).join("Ann")
    tv = open_table(visitors, server, code, size).join(suffix="tv/")
    ann.start(players=8).plant(holding("5D"), sheet=[[12] * 8] * 35)
    ann.take_turn()
    rows = tv.page.locator("#results-sheet tr")
    expect(rows).to_have_count(len(["names", *range(36), "totals"]))
    for part in rows.first, rows.last, tv.page.locator(".game-podium"):
        expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("size", ["phone", "sideways"])
def test_no_seat_or_card_moves_when_the_reactions_come(visitors, server, code, player, size):
    ann = open_table(visitors, server, code, size).join("Ann")
    player(server, "Bob").join()
    ann.start(players=4).plant(holding("2C 9H KS"), pile="KH")
    held_back = []
    ann.page.route("**/react.js", lambda route: held_back.append(route))
    ann.join()
    while not held_back:
        ann.painted()
    boxes = "[...document.querySelectorAll('.seat, .held')].map((each) => each.getBoundingClientRect())"
    before = ann.page.evaluate(boxes)
    held_back[0].continue_()
    expect(ann.button("Clap")).to_be_visible()
    ann.painted()
    assert ann.page.evaluate(boxes) == before
