"""What the page does when its socket is taken over, dropped, refused or out of date."""

import json
import re

from playwright.sync_api import expect

from tests.support.player import Player
from tests.support.rigging import holding
from tests.support.table_page import TablePage, open_table

TABLE_SOCKET = re.compile("/ws/table/")


def test_a_second_tab_takes_the_seat_and_play_here_takes_it_back(visitors, server, code):
    first = open_table(visitors, server, code, "phone").join("Ann").start()
    first.plant(holding("2C 5D"))
    second = TablePage(first.page.context.new_page(), server, code).join()
    expect(second.page.locator("#hand button")).to_have_count(2)
    first.button("Play here").click()
    expect(second.button("Play here")).to_be_visible()
    first.held("5").click()
    first.confirm("Play a Five")


def test_the_log_outlives_a_reload_but_not_its_game(visitors, server, code):
    ann = open_table(visitors, server, code).join("Ann")
    bob = Player(server, code, "Bob").join()
    ann.start(players=2)
    while ann.state["move"] < 4:
        ann.take_turn() if ann.sees(lambda state: state["version"] >= bob.state["version"])[
            "legal"
        ] else bob.act()
    ann.tool("End game")
    ann.page.locator("#question [value=yes]").click()
    ann.sees(lambda state: state["phase"] == "game_over")
    log = ann.page.locator("#scores .play-log li")
    ann.tool("Scores & log")
    lines = log.all_text_contents()
    assert len(lines) == ann.state["move"] + len(["cut", "deal", "end"])

    ann.page.reload()
    ann.tool("Scores & log")
    expect(log).to_have_text(lines)
    ann.page.keyboard.press("Escape")
    ann.button("Play again").click()
    ann.button("Start game").click()
    ann.sees(lambda state: state["game"] == 2)
    ann.tool("Scores & log")
    expect(log).to_have_count(len(["cut", "deal"]))
    bob.close()


def test_a_refused_join_is_retried_and_a_pick_outlives_a_lost_connection(visitors, server, code):
    ann = open_table(visitors, server, code, "phone")
    routes, is_down = [], [True]

    def route(socket):
        if is_down:
            refusal = {"type": "error", "code": "unavailable", "message": "The table cannot be saved."}
            socket.on_message(lambda _: socket.send(json.dumps(refusal)))
        else:
            routes.append((socket, socket.connect_to_server()))

    ann.page.route_web_socket(TABLE_SOCKET, route)
    expect(ann.visit("Ann").page.locator("#outside")).to_contain_text(
        "The table cannot be saved. Trying again…"
    )
    is_down.clear()
    ann.page.evaluate("dispatchEvent(new Event('online'))")
    bob = Player(server, ann.sees(bool)["code"], "Bob").join()
    ann.start(players=2).plant(holding("2C 5D"))
    ann.held("5").click()

    is_down.append(True)
    routes[-1][0].close(code=4408)
    expect(ann.page.get_by_role("alert")).to_contain_text("Connection lost")
    expect(ann.action).to_be_disabled()
    is_down.clear()
    ann.page.evaluate("dispatchEvent(new Event('online'))")
    expect(ann.page.locator("#lost")).to_be_hidden()
    ann.confirm("Play a Five")

    routes[-1][0].close(code=4401)
    ann.page.wait_for_url(f"{server.url}/?code={code}&signed_out=yes")
    bob.close()


def test_a_page_from_another_build_reloads_between_turns_and_only_once(visitors, server, code):
    ann = open_table(visitors, server, code, "phone").join("Ann")
    bob = Player(server, code, "Bob").join()
    ann.start(players=2).plant(holding("2C 5D"))
    make_old, is_old = "document.body.dataset.build = 'old'", "document.body.dataset.build === 'old'"

    def change_something(on):
        bob.do("pause", on=on)
        ann.sees(lambda state: (state["paused_by"] is not None) == on)

    ann.page.evaluate(make_old)
    change_something(True)
    change_something(False)
    assert ann.page.evaluate(is_old)

    ann.held("5").click()
    with ann.page.expect_event("load"):
        ann.action.click()
    expect(ann.action).to_have_text("Bob’s turn")

    ann.page.evaluate(make_old)
    change_something(True)
    change_something(False)
    assert ann.page.evaluate(is_old)
    bob.close()
