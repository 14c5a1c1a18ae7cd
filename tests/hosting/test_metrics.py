from prometheus_client.parser import text_string_to_metric_families

from tests.support.accounts import Visitor
from tests.support.player import play_until
from tests.support.programs import ROOT, free_port, until


def test_metrics_follow_play_on_a_port_of_their_own(start_server, code, player):
    port = free_port()
    server = start_server(SWIPE_METRICS_PORT=str(port))

    def scrape():
        return Visitor(server).get(f"http://127.0.0.1:{port}/metrics").text

    def read():
        families = text_string_to_metric_families(scrape())
        return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}

    ann, bob = player(server, "Ann").join(), player(server, "Bob").join()
    ann.do("configure", options={"players": 2})
    assert bob.ask("start") == "not_allowed"
    ann.do("start")
    play_until([ann, bob], lambda state: state["move"] >= 5)
    ann.drain()

    figures = read()
    assert figures["swipe_tables",] == 1
    assert figures["swipe_sockets",] == 2
    assert figures["swipe_moves_total",] == ann.state["move"]
    assert figures["swipe_commit_seconds_count",] == ann.state["version"]
    assert figures["swipe_refusals_total", "not_allowed"] == 1
    assert figures["swipe_phases_total", "playing"] == 1
    assert figures["swipe_build_info", ann.state["build"]] == 1
    assert figures["swipe_request_seconds_count", "2xx"] >= 1
    until(lambda: read()["swipe_event_loop_lag_seconds_count",], "the lag to be sampled")
    assert code not in scrape()
    assert Visitor(server).get("/metrics").status_code == 404

    manual = (ROOT / "docs/hosts/monitoring.md").read_text()
    names = [family.name for family in text_string_to_metric_families(scrape())]
    assert [name for name in names if name.startswith("swipe_") and name not in manual] == []

    ann.close()
    bob.close()
    until(lambda: read()["swipe_tables",] == read()["swipe_sockets",] == 0, "the table to be let go")
