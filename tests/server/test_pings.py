"""The server finds out by itself when a connection has died without closing."""

from tests.support.clock import SKIPPING_CLOCK, skip
from tests.support.rigging import seconds_pass
from tests.support.tables import plant, start_game


def test_the_silent_are_found_soonest_on_turn_and_in_the_end_cut_off(start_server, player):
    server = start_server(**SKIPPING_CLOCK)
    gran, bob, cy = everyone = [player(server, name).join() for name in ("Gran", "Bob", "Cy")]
    never_joins = player(server).connect()
    gran.do("configure", options={"cover_after": None})
    start_game(everyone)
    assert cy.state["turn"] == 0
    plant(everyone, seconds_pass(5))
    for silent in gran, bob:
        silent.drain()
        silent.answers_pings = False

    def away():
        return [seat["away"] for seat in cy.state["seats"][:3]]

    skip(10, cy)
    cy.sees(lambda _: away()[0])
    assert away() == [True, False, False]
    skip(26, cy)
    cy.sees(lambda _: away() == [True, True, False])
    assert never_joins.hung_up() == 4408
    skip(30, cy)
    assert [gran.hung_up(), bob.hung_up()] == [4408, 4408]
    assert not away()[2]
