"""A press acts on what the player saw, nothing fails silently, and nothing made by hand is lost unasked."""

import re

from playwright.sync_api import expect

from tests.support.accounts import sign_up
from tests.support.hand import HOLD_THE_GUARD, hold_the_guard, middle, sent
from tests.support.rigging import holding
from tests.support.table_page import open_table


def guarded_table(visitors, server, code, size="phone", **options):
    table = open_table(visitors, server, code, size, **options)
    table.page.add_init_script(HOLD_THE_GUARD)
    return table.join("Ann")


def test_a_second_tap_lands_on_neither_play_again_nor_start_game(visitors, server, code, player):
    ann = guarded_table(visitors, server, code, has_touch=True)
    player(server, "Bob").join()
    ann.start(players=2).plant(holding("2C"), holding("KC"), sheet=[[0, 495]])
    ann.held("2").tap()
    # The yellow button's right end, since Keep this table takes the left of its place.
    box = ann.action.bounding_box()
    commands, spot = sent(ann), (box["x"] + 0.8 * box["width"], middle(ann.action)[1])
    for follows in "Play again", "Start game":
        hold_the_guard(ann)
        ann.page.touchscreen.tap(*spot)
        expect(ann.button(follows)).to_be_visible()
        ann.page.touchscreen.tap(*spot)
        ann.page.evaluate("release()")
    assert commands() == ["play", "play_again"]


def test_a_double_click_on_let_in_admits_one(visitors, server, code, player):
    ann, first = guarded_table(visitors, server, code), player(server, "Bob")
    ann.page.evaluate("tableSocket.send(JSON.stringify({type: 'lock', on: true}))")
    ann.sees(lambda state: state["locked"])
    for knocker in first, player(server, "Eve"):
        knocker.knock().next("knocking")
    ann.sees(lambda state: len(state["knocks"]) == 2)
    hold_the_guard(ann)
    commands, spot = sent(ann), middle(ann.button("Let in").first)
    ann.page.mouse.click(*spot)
    ann.sees(lambda state: len(state["knocks"]) == 1)
    ann.page.mouse.click(*spot)
    assert commands() == ["admit"]


def test_enter_twice_does_not_play_a_turned_card_and_enter_on_a_lifted_card_plays(
    visitors, server, code, player
):
    ann = guarded_table(visitors, server, code, "laptop")
    player(server, "Bob").join()
    ann.start(players=2).plant(holding("5C 9C", down="TS"))
    hold_the_guard(ann)
    commands, keys = sent(ann), ann.page.keyboard
    keys.press("f")
    keys.press("Enter")
    ann.sees(lambda state: state["flipped"])
    keys.press("Enter")
    assert commands() == ["flip"]
    ann.page.evaluate("release()")
    keys.press("Enter")
    ann.sees(lambda state: not state["flipped"])

    ann.held("9").press("Space")
    expect(ann.page.locator("[data-settling]")).to_have_count(0)
    keys.press("Enter")
    assert ann.sees(lambda state: state["pile"])["pile"] == ["9C"]


def test_rank_keys_and_chat_work_with_another_alphabet_and_an_input_method(visitors, server, code, player):
    ann = open_table(visitors, server, code).join("Ann")
    player(server, "Bob").join()
    ann.start(players=2).plant(holding("5C KC"))
    ann.page.locator("body").dispatch_event("keydown", {"key": "л", "code": "KeyK"})
    expect(ann.action).to_have_text("Play a King")

    ann.button("Chat").click()
    box = ann.page.get_by_label("Message", exact=True)
    box.fill("にほん")
    for key in "Enter", "Escape":
        box.dispatch_event("keydown", {"key": key, "keyCode": 229})
    expect(box).to_be_visible()
    expect(box).to_have_value("にほん")


def test_leave_and_end_game_say_so_beside_the_control_while_the_connection_is_lost(visitors, server, code):
    ann, routes = open_table(visitors, server, code), []
    ann.page.route_web_socket(
        re.compile("/ws/table/"), lambda socket: routes or routes.append((socket, socket.connect_to_server()))
    )
    ann.join("Ann").start(robot_pace="slow").plant(holding("2C"))
    routes[0][0].close(code=4408)
    expect(ann.page.locator("#lost")).to_be_visible()
    for tool in "Leave", "End game":
        ann.tool(tool)
        if tool == "Leave":
            expect(ann.page.locator("#question")).to_contain_text("this game will be lost")
        yes = ann.page.locator("#question [value=yes]")
        x, y = middle(yes)
        yes.click()
        answer = ann.page.locator(".toast.beside")
        expect(answer).to_have_text("There is no connection to the table. Try again in a moment.")
        assert max(abs(a - b) for a, b in zip(middle(answer), (x, y), strict=True)) < 100
    assert ann.page.url == ann.url


def test_a_refused_target_stops_the_start_and_another_game_asks_before_resetting_rules(
    visitors, server, code
):
    ann = open_table(visitors, server, code).join("Ann").choose(four_limit=False)
    commands = sent(ann)
    ann.page.get_by_label("Game and cards").select_option('"swoop"')
    ann.button("Cancel").click()
    expect(ann.page.get_by_label("Game and cards")).to_have_value('"swipe"')

    ann.page.locator("#choices summary").click()
    ann.page.get_by_label("What total ends the game?").fill("50")
    ann.button("Start game").click(delay=300)
    expect(ann.page.locator("#refusal")).to_be_in_viewport()
    assert commands() == ["configure"]
    ann.button("Start game").click()
    ann.tool("End game")
    ann.page.locator("#question [value=yes]").click()
    ann.button("Play again").click()
    expect(ann.button("Start game")).to_be_visible()
    expect(ann.page.locator("#refusal")).to_be_hidden()


def test_back_steps_through_a_dialog_and_closes_it_before_it_leaves_the_table(visitors, server, code):
    sign_up(server)
    ann = open_table(visitors, server, code)
    ann.page.goto(f"{server.url}/help/")
    ann.join("Ann").tool("Funtistics")
    heading = ann.page.locator("#dialog-heading")
    ann.page.get_by_role("link", name="Leaderboard").click()
    expect(heading).to_have_text("Leaderboard")
    ann.page.evaluate("history.back()")
    expect(heading).to_have_text("Funtistics")
    ann.page.evaluate("history.back()")
    expect(ann.page.locator("#dialog")).to_be_hidden()
    expect(ann.page.locator("#felt")).to_be_visible()

    ann.tool("Players")
    ann.button("Close").click()
    ann.page.evaluate("history.back()")
    ann.page.wait_for_url("**/help/")


def test_no_way_out_of_the_designer_throws_a_design_away_unasked(visitors, server):
    page = visitors.new()
    page.goto(server.url)
    page.get_by_role("link", name="My avatar").click()
    page.get_by_role("button", name="Surprise me").click()
    for leave in (
        lambda: page.mouse.click(5, 450),
        lambda: page.keyboard.press("Escape"),
        lambda: page.evaluate("history.back()"),
        page.get_by_role("button", name="Close").click,
    ):
        expect(page.locator("[data-settling]")).to_have_count(0)
        leave()
        page.get_by_role("button", name="Stay").click()
    page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Leave").click()
    expect(page.locator("#dialog")).to_be_hidden()
