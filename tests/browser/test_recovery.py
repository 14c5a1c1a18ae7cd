"""The page gets back to its table by itself."""

from contextlib import closing

from playwright.sync_api import expect

from tests.support.proxy import StallingProxy
from tests.support.rigging import rig
from tests.support.table_page import open_table
from tests.support.tables import ANN_TO_PLAY


def started_with_bob(ann, bob):
    bob.join()
    ann.start(players=2)
    version = rig(bob.server, bob.code, ANN_TO_PLAY)
    ann.page.evaluate("window.neverReloaded = true")
    return ann.sees(lambda state: state["version"] >= version)


def test_through_a_stalled_proxy_both_ends_notice_and_the_page_recovers(visitors, server, code, player):
    visitors.expected.append("WebSocket")
    with closing(StallingProxy(server)) as proxy:
        ann, bob = open_table(visitors, proxy, code, "phone").join("Ann"), player(server, "Bob")
        move = started_with_bob(ann, bob)["move"]

        proxy.stall()
        expect(ann.page.get_by_text("Connection lost")).to_be_visible()
        covered = bob.sees(lambda state: state["turn"] == 1)
        assert (covered["seats"][0]["covered"], covered["move"] > move) == (True, True)

        proxy.recover()
        ann.sees(lambda state: state["move"] == covered["move"] and not state["seats"][0]["away"])
        expect(ann.page.get_by_text("Connection lost")).to_be_hidden()
        while bob.state["turn"] == 1:
            bob.act()
        ann.take_turn()
        assert ann.page.evaluate("window.neverReloaded")
        # A script that was on its way at the stall would be reported as lost when the proxy closes.
        ann.page.close()


def test_a_pick_survives_a_killed_server(visitors, start_server, code, player):
    visitors.expected += ["WebSocket", "ERR_CONNECTION"]
    server = start_server()
    ann, bob = open_table(visitors, server, code).join("Ann"), player(server, "Bob")
    version = started_with_bob(ann, bob)["version"]
    ann.held("9").click()

    server.kill()
    expect(ann.page.get_by_text("Connection lost")).to_be_visible()
    bob.hung_up()
    bob.join(server.start(), resume=True)
    # What a phone does on waking; left alone, the page would sit out its back-off first.
    ann.page.evaluate("dispatchEvent(new Event('online'))")
    ann.sees(lambda state: state["version"] > version and not state["seats"][0]["away"])
    assert ann.confirm("Play a Nine")["pile"] == ["KH", "9H"]
    assert ann.page.evaluate("window.neverReloaded")
