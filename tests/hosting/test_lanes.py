"""Pages take turns, and take nothing that a table needs. `make bench-crowds` measures the delays."""

import asyncio
import http.client
import json
import selectors
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from realtime import lanes
from tests.support.accounts import Visitor
from tests.support.programs import until
from tests.support.server import Server
from tests.support.tables import start_game


@pytest.fixture(scope="module")
def site(new_data_dir, migrated_database):
    limited = {"SWIPE_RATE_LIMITS": "on", "SWIPE_PROXY_COUNT": "1"}
    server = Server(new_data_dir(), may_fork=True, DATABASE_URL=migrated_database(), **limited)
    yield server.start()
    server.kill()
    assert "Traceback" not in server.log


def sign_in_wrongly(site, number, address):
    client = http.client.HTTPConnection("127.0.0.1", site.port, timeout=60)
    token = "t" * 32
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": f"csrftoken={token}",
        "X-Forwarded-For": address,
    }
    client.request(
        "POST", "/accounts/login/", f"login=P{number}&password=x&csrfmiddlewaretoken={token}", headers
    )
    return client


def test_a_crowd_of_stuck_sign_ins_leaves_tables_and_other_pages_alone(site, player):
    players = ann, bob = [player(site, name).join() for name in ("Ann", "Bob")]
    start_game(players)
    lane, extra = lanes.COSTLY, 3
    with psycopg.connect(site.environment["DATABASE_URL"]) as holder:
        holder.execute("LOCK TABLE accounts_user")
        size = lane.at_once + lane.waiting_per_address + extra
        crowd = [sign_in_wrongly(site, number, "198.51.100.1") for number in range(size)]
        until(lambda: site.log.count("Too many requests for costly") == extra, "the refusals")
        until(lambda: site.sql("SELECT 1 FROM pg_locks WHERE NOT granted"), "a sign-in to wait")
        ann.do("play", move=ann.state["move"], hand=["9H"])
        bob.do("leave")
        assert Visitor(site).get("/help/").ok
        assert site.health() == 200
        assert len(site.sql("SELECT 1 FROM pg_locks WHERE NOT granted")) <= lane.at_once
        with selectors.DefaultSelector() as waiting:
            for client in crowd:
                waiting.register(client.sock, selectors.EVENT_READ, client)
            refused = [key.data.getresponse() for key, _ in waiting.select(0)]
        assert [(answer.status, answer.getheader("Retry-After")) for answer in refused] == [
            (429, "10")
        ] * extra
        assert b"Not so fast" in refused[0].read()
        for client in crowd[5:]:
            client.close()
    assert [client.getresponse().status for client in crowd[:5]] == [200] * 5


def test_tables_go_on_while_pages_hold_every_connection_of_the_pool(start_server, migrated_database, player):
    server = start_server(
        DATABASE_URL=migrated_database(), DJANGO_SETTINGS_MODULE="tests.support.small_pool_settings"
    )
    ann = player(server, "Ann").join()
    with ThreadPoolExecutor() as threads, psycopg.connect(server.environment["DATABASE_URL"]) as holder:
        holder.execute("LOCK TABLE django_session")
        page = threads.submit(Visitor(server).get, "/account/", cookies={"swipe_session": "s" * 32})
        until(lambda: server.sql("SELECT 1 FROM pg_locks WHERE NOT granted"), "the page to wait")
        ann.do("chat", text="Still here")
        player(server, "Bob").join()
    assert page.result().ok


def test_tallies_are_limited_by_their_size_before_any_is_read(site):
    def tally(body, address):
        return Visitor(site).post("/score/tally/", body, headers={"X-Forwarded-For": address}).status_code

    small = json.dumps({"names": ["Ann", "Bob"]})
    large = small + " " * 250_000
    assert {tally(small, "198.51.100.2") for _ in range(20)} == {200}
    assert tally(large, "198.51.100.2") == 200
    until(lambda: tally("Not even JSON" + large, "198.51.100.2") == 429, "a refusal")
    assert tally(large, "198.51.100.3") == 200


def test_addresses_are_served_in_rotation_and_one_that_leaves_gives_up_its_place():
    async def scene():
        lane = lanes.Lane("test", 1, 10)
        asked = {name: lane.ask(name[0], 0) for name in ("a1", "a2", "a3", "a4", "b1", "c1", "b2")}
        lane.leave("c", asked.pop("c1"))
        order = []
        while asked:
            [name] = [name for name, turn in asked.items() if turn.done()]
            order.append(name)
            lane.leave(name[0], asked.pop(name))
        return order, lane.ask("d", 0).result()

    assert asyncio.run(scene()) == (["a1", "a2", "b1", "a3", "b2", "a4"], True)


@pytest.mark.parametrize(
    ("request_line", "lane"),
    [
        ("POST /accounts/login/", lanes.COSTLY),
        ("POST /accounts/signup/", lanes.COSTLY),
        ("POST /accounts/password/change/", lanes.COSTLY),
        ("POST /accounts/password/reset/key/1-set-password/", lanes.COSTLY),
        ("POST /account/delete/", lanes.COSTLY),
        ("POST /admin/login/", lanes.COSTLY),
        ("POST /identity/o/api/token", lanes.COSTLY),
        ("GET /accounts/login/", lanes.PAGES),
        ("POST /accounts/logout/", lanes.PAGES),
        ("GET /account/data/", lanes.SLOW),
        ("GET /accounts/oidc/sister/login/callback/", lanes.SLOW),
        ("POST /admin/feedback/feedback/1/reply/", lanes.SLOW),
        ("HEAD /avatars/person.svg", lanes.COSTLY),
        ("GET /t/SMITH/qr.svg", lanes.COSTLY),
        ("POST /score/tally/", lanes.COSTLY),
        ("PUT /accounts/login/", lanes.COSTLY),
        ("POST /accounts/reauthenticate/", lanes.COSTLY),
        ("GET /t/SMITH/record.csv", lanes.SLOW),
        ("GET /t/SMITH/record.xlsx", lanes.SLOW),
        (f"GET /games/{'a' * 32}/rounds/1/", lanes.SLOW),
        ("POST /admin/backup/", lanes.SLOW),
        ("GET /no/such/page", lanes.PAGES),
        ("GET /static/0123456789/css/base.css", lanes.QUICK),
        ("GET /healthz", lanes.QUICK),
    ],
)
def test_each_costly_page_has_its_lane(request_line, lane):
    method, path = request_line.split()
    assert lanes.lane_for(method, path) is lane
