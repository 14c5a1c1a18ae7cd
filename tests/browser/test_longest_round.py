from msgspec.structs import replace
from playwright.sync_api import expect

from game.engine.turn import LONGEST_ROUND
from tests.support.player import Player
from tests.support.rigging import holding, position
from tests.support.table_page import open_table


def one_move_left(table):
    position(holding("2C 9H KS"), holding("3C 8C TS"))(table)
    table.game = replace(table.game, round=replace(table.game.round, moves_made=LONGEST_ROUND - 1))


def test_a_stopped_round_shows_everyones_cards_and_names_nobody(visitors, server, code):
    ann = open_table(visitors, server, code, "phone").join("Ann")
    bob = Player(server, code, "Bob").join()
    ann.start(players=2).rig(one_move_left)
    ann.take_turn()
    expect(ann.page.locator(".results-heading")).to_have_text("Nobody went out, so the round was stopped")
    expect(ann.page.locator(".standing .leftovers[role=img]")).to_have_count(2)
    assert ann.faults() == []
    bob.close()
