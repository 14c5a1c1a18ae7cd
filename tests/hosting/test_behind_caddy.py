"""Two app processes with deploy/'s environment, behind deploy/'s Caddyfile."""

import http.client
import re
import threading
from contextlib import ExitStack, closing, suppress
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support import player as socket_client
from tests.support.accounts import PASSWORD, Visitor, email_of
from tests.support.deployment import Caddy, services
from tests.support.player import is_over
from tests.support.programs import free_port, until
from tests.support.rigging import stored_table
from tests.support.server import Server
from tests.support.services import Redis


@pytest.fixture(scope="module")
def site(tmp_path_factory, new_data_dir, migrated_database):
    folder, data = tmp_path_factory.mktemp("site"), new_data_dir()
    with ExitStack() as stack:
        caddy, redis = Caddy(folder), Redis()
        stack.callback(redis.stop)
        stack.callback(caddy.stop)
        variables = services(folder, "localhost")["app1"]["environment"] | {
            "SWIPE_URL": caddy.url,
            "DATABASE_URL": migrated_database(),
            "REDIS_URL": redis.url,
            "EMAIL_URL": f"smtp://127.0.0.1:{free_port()}",
            "SWIPE_METRICS_HOST": "127.0.0.1",
            "SWIPE_RATE_LIMITS": "",
            "SWIPE_PRIVATE": "off",
        }
        apps = [
            Server(data, may_fork=True, **variables | {"SWIPE_METRICS_PORT": str(free_port())})
            for _ in range(2)
        ]
        for app in apps:
            stack.callback(app.kill)
            app.start(wait=False)
        yield SimpleNamespace(apps=[app.wait() for app in apps], caddy=caddy.start(apps), data=data)


@pytest.fixture
def caddy(site, monkeypatch):
    """Players reach it as they would a server, but over TLS."""

    def connect_securely(address, **options):
        return connect(address.replace("ws://127.0.0.1", "wss://localhost"), ssl=site.caddy.trust, **options)

    monkeypatch.setattr(socket_client, "connect", connect_securely)
    return site.caddy


@pytest.fixture
def visitor(caddy):
    with Visitor(caddy) as visitor:
        visitor.verify = str(caddy.root_certificate)
        visitor.headers["Origin"] = caddy.url
        yield visitor


def test_the_deploy_check_is_clean(site):
    assert "no issues" in site.apps[0].swipe("check", "--deploy", "--fail-level", "WARNING")


def test_everything_is_https_with_secure_cookies(site, caddy, visitor, player):
    for port in (caddy.http_port, site.apps[0].port):
        plain = visitor.get(f"http://localhost:{port}/help/", allow_redirects=False)
        assert plain.headers["Location"].startswith("https://localhost")
    assert visitor.get(f"{site.apps[0].url}/healthz", allow_redirects=False).status_code == 200

    page = visitor.submit("/accounts/signup/", username="Ann", email=email_of("Ann"), password1=PASSWORD)
    assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
    assert {cookie.name for cookie in visitor.cookies} >= {"swipe_session", "csrftoken", "swipe_browser"}
    assert all(cookie.secure for cookie in visitor.cookies)
    seat = player(caddy, cookies=visitor.cookies.get_dict()).join().state["seats"][0]
    assert (seat["name"], seat["account"]) == ("Ann", True)
    with pytest.raises(InvalidStatus, match="403"):
        connect(
            f"wss://localhost:{caddy.port}/ws/table/ANY/",
            ssl=caddy.trust,
            origin="https://x.test",
            proxy=None,
        )


def test_every_spelling_of_a_code_reaches_one_process_and_tables_are_spread(site, caddy, visitor, player):
    used = set()
    for code in ["ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", *(f"TABLE{n}X{n * 7}" for n in range(22))]:
        spellings = [code, code.lower(), f"{code[:2].title()}-{code[2:4]}%20{code[4:]}"]
        for number, spelling in enumerate(spellings):
            player(caddy, f"Guest {number}", code=spelling).join()
        [process] = stored_table(site.apps[0], code).processes()
        used.add(process)
        visitor.get(f"/t/{code}/tv/")
        [app] = [app for app in site.apps if f"Table {code}:" in app.log]
        assert f"GET /t/{code}/tv/ 200" in app.log
    assert len(used) == 2


def test_the_app_sees_the_clients_own_address_whatever_it_claims(site, caddy):
    options = {"context": caddy.trust, "source_address": ("127.0.0.9", 0)}
    with closing(http.client.HTTPSConnection("localhost", caddy.port, **options)) as connection:
        connection.request("GET", "/who-am-i", headers={"X-Forwarded-For": "127.0.0.66"})
        assert connection.getresponse().status == 404
    assert re.search(r"/who-am-i 404 \d+ ms from 127.0.0.9\n", "".join(app.log for app in site.apps))


def test_metrics_are_not_public(site, visitor):
    port = site.apps[0].environment["SWIPE_METRICS_PORT"]
    assert "swipe_sockets" in visitor.get(f"http://127.0.0.1:{port}/metrics").text
    assert visitor.get("/metrics").status_code == 404


def test_a_rolling_restart_in_mid_play_loses_no_move_and_no_page(site, caddy, visitor, code, player):
    people = [player(caddy, name).join() for name in ("Ann", "Bob")]
    people[0].do("configure", options={"players": 2, "rounds": 20})
    people[0].do("start")
    statuses = []

    def restart_each():
        for app in site.apps:
            app.stop()
            app.start()

    def play_a_little():
        for person in people:
            if person.close_code:
                seen = person.state
                back = person.join(resume=True).state
                assert (back["you"], back["game"]) == (seen["you"], seen["game"])
                assert back["move"] >= seen["move"]
            with suppress(ConnectionClosed):
                person.act()
        statuses.append(visitor.get(f"/t/{code}/tv/").status_code)

    rolling = threading.Thread(target=restart_each)
    rolling.start()
    try:
        until(lambda: play_a_little() or not rolling.is_alive(), "both restarts", seconds=240)
    finally:
        rolling.join()
    reached = max(person.state["move"] for person in people)
    ann = people[0]
    until(lambda: play_a_little() or ann.state["move"] > reached + 3 or is_over(ann.state), "play to go on")

    assert set(statuses) == {200}
    states = [frame for person in people for frame in person.frames if frame["type"] == "state"]
    piles = {(state["move"], state["phase"], *state["pile"]) for state in states}
    assert len(piles) == len({pile[:2] for pile in piles}), "a move that was shown was later made again"
    for app in site.apps:
        assert app.log.count("Swipe is running on port") == 2
        assert " ERROR " not in app.log


def test_with_every_process_down_caddy_says_so_and_logs_no_token(tmp_path):
    caddy = Caddy(tmp_path)
    file = caddy.folder / "Caddyfile"
    file.write_text(re.sub(r"lb_try_duration \w+", "lb_try_duration 0", file.read_text()))
    try:
        caddy.start([SimpleNamespace(port=free_port())])
        path = "/accounts/password/reset/key/1-tok3n/"
        answer = Visitor(caddy).get(path, verify=str(caddy.root_certificate), headers={"Referer": path})
    finally:
        caddy.stop()
    assert answer.status_code in (502, 503)
    assert "Your game is saved" in answer.text
    assert "tok3n" not in caddy.log
