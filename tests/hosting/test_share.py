"""`swipe serve --share`, with stand-ins for the tunnel programs and a real Caddy at the far end."""

import os
import re
import signal
import socket
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import psutil
import pytest
from websockets.sync.client import connect

from swipe_site.hosting.sharing.tunnels import how_to_get_one
from tests.support import player as socket_client
from tests.support.deployment import Caddy
from tests.support.programs import until
from tests.support.sharing import FAR_END, Edge, Shared

HASTY = {"DJANGO_SETTINGS_MODULE": "tests.support.hasty_tunnel_settings"}


@pytest.fixture
def shared(new_data_dir):
    made = []

    def make(*programs, far_port=443, **variables):
        made.append(Shared(new_data_dir(), programs, far_port, **variables))
        return made[-1]

    yield make
    for site in made:
        site.kill()


def through(caddy, link):
    """A TLS connection for the link's name, which no resolver is asked about."""
    plain = socket.create_connection(("127.0.0.1", caddy.port))
    return caddy.trust.wrap_socket(plain, server_hostname=urlsplit(link).hostname)


def fetch(caddy, link, path, form=None, cookie=""):
    with closing(HTTPConnection(urlsplit(link).netloc)) as browser:
        browser.sock = through(caddy, link)
        headers = {"Origin": link, "Cookie": cookie, "Content-Type": "application/x-www-form-urlencoded"}
        browser.request("POST" if form else "GET", path, form and urlencode(form), headers)
        answer = browser.getresponse()
        return answer, answer.read().decode()


def test_a_quick_tunnel_carries_a_game_and_is_restarted_with_its_new_address(
    shared, tmp_path, player, monkeypatch, request
):
    caddy = Caddy(tmp_path, FAR_END)
    request.addfinalizer(caddy.stop)
    site = shared("cloudflared", far_port=caddy.port, SWIPE_PRIVATE="off").share()
    caddy.start([site], "*.trycloudflare.com")
    link = site.link()
    assert link == f"https://odd-words-1.trycloudflare.com:{caddy.port}"
    said = " ".join(site.log.split())
    for words in (
        "now on the internet",
        "Anyone who has the link",
        "changes at each start",
        "guests lose",
        "Public STUN is on",
        "need a relay",
        "█",
    ):
        assert words in said
    assert f"{link}/accounts/first-admin/?key=" in said
    assert site.runs[0]["arguments"][-2:] == ["--url", site.url]
    assert "--protocol http2" in " ".join(site.runs[0]["arguments"])

    def join(link):
        home, _ = fetch(caddy, link, "/")
        assert all("Secure" in cookie for cookie in home.headers.get_all("Set-Cookie"))
        token = re.search(r"csrftoken=(\w+)", str(home.headers))[1]
        form = {"csrfmiddlewaretoken": token, "name": "Ann", "code": "SMITH"}
        assert fetch(caddy, link, "/", form, f"csrftoken={token}")[0].headers["Location"] == "/t/SMITH/"
        assert f"{link}/t/SMITH/" in fetch(caddy, link, "/t/SMITH/", cookie="swipe_name=Ann")[1]

    def connect_through(address, origin, **options):
        address = f"ws://{urlsplit(link).netloc}{urlsplit(address).path}"
        return connect(address, sock=through(caddy, link), origin=link, **options)

    join(link)
    monkeypatch.setattr(socket_client, "connect", connect_through)
    ann = player(site, "Ann").join()
    ann.do("configure", options={"robot_pace": "fast"})
    ann.do("start")
    move = ann.sees(lambda state: state["legal"])["move"]
    assert ann.act()
    assert ann.state["move"] > move
    ann.send("ice")
    assert "stun:stun.cloudflare.com:3478" in ann.next("ice")["servers"][0]["urls"]

    os.kill(site.runs[0]["pid"], signal.SIGKILL)
    link = site.link(2)
    assert "odd-words-2" in link
    assert "everyone needs the new link" in site.log
    join(link)
    assert ann.join(resume=True).state["move"] > move

    site.stop()
    assert (site.process.returncode, site.has_left_nothing()) == (0, True)
    assert site.log.endswith("Swipe is off the internet. Games are saved.\n")


def test_tailscale_comes_first_and_its_restart_leaves_the_server_alone(shared, player):
    site = shared(
        "tailscale", "cloudflared", SWIPE_STUN_URLS="stun:own.example.org", SWIPE_PRIVATE="off"
    ).share()
    assert site.link() == "https://den.tail1234.ts.net:443"
    assert "tailscale: https://login.tailscale.com/f/funnel?node=n1" in site.log
    assert "stays the same" in site.log
    assert "Public STUN" not in site.log
    ann = player(site, "Ann").join()
    os.kill(site.runs[0]["pid"], signal.SIGKILL)
    until(lambda: "Swipe is back at" in site.log, "the restart")
    assert ann.do("start")["phase"] == "playing"
    assert [run["arguments"] for run in site.runs] == 2 * [["funnel", str(site.port)]]
    site.kill()
    until(site.has_left_nothing, "the tunnel and the server to follow")


def test_the_tunnel_can_be_chosen_and_the_site_is_family_only(shared, player):
    site = shared("tailscale", "cloudflared").share("Cloudflared")
    link = site.link()
    assert [run["program"] for run in site.runs] == ["cloudflared"]
    assert "It is family only" in site.log
    assert site.log.split()[-1].startswith(f"{link}/accounts/first-admin/?key=")
    assert player(site, "Mallory").knock().next("error", "state")["why"]["code"] == "family_only"


def test_a_chosen_tunnel_that_is_missing_is_named_and_no_other_is_used(shared):
    site = shared("cloudflared").share("tailscale")
    assert site.process.wait(60) == 1
    assert ("has no tailscale" in site.log, site.runs) == (True, [])


def test_a_tailscale_that_waits_for_approval_gives_way(shared):
    site = shared("tailscale", "cloudflared", TUNNEL_WAITS="yes", **HASTY).share()
    assert "odd-words-1" in site.link()
    assert "make share TUNNEL=cloudflared" in site.log
    assert [run["program"] for run in site.runs if psutil.pid_exists(run["pid"])] == ["cloudflared"]


@pytest.fixture
def edge(tmp_path):
    with Edge(tmp_path) as edge:
        yield edge
        edge.shutdown()


def test_a_quick_tunnel_is_replaced_only_when_it_is_itself_dead(shared, edge):
    site = shared("cloudflared", **edge.variables, **HASTY)
    edge.status = None
    site.share().link()
    edge.answers(None, tries=6)
    assert (site.log.count("This computer cannot open the link"), len(site.runs)) == (1, 1)
    edge.answers(200, tries=1)
    edge.answers(503, tries=6)
    assert len(site.runs) == 1

    site.runs_file.with_name("offline").touch()
    edge.answers(None, tries=9)
    assert "did not open" in site.log
    edge.answers(200, tries=2)
    site.runs_file.with_name("offline").unlink()
    assert "needs the new link" not in site.log
    assert psutil.pid_exists(site.runs[0]["pid"])

    edge.status = 530
    until(lambda: "a new one takes its place" in site.log, "the tunnel to be given up")
    edge.status = 200
    assert site.link(2) != site.link(1)
    assert not psutil.pid_exists(site.runs[0]["pid"])
    site.stop()
    assert site.has_left_nothing()


def test_a_quick_tunnel_that_comes_back_keeps_its_address_and_the_spare_is_closed(shared, edge):
    edge.first = [530] * 5
    site = shared("cloudflared", **edge.variables, **HASTY).share()
    until(lambda: "The link works again" in site.log, "the tunnel to be found")
    until(lambda: [psutil.pid_exists(run["pid"]) for run in site.runs] == [True, False], "the spare to go")
    assert "needs the new link" not in site.log


def test_when_no_tunnel_opens_each_ones_own_words_are_shown(shared):
    site = shared("tailscale", "cloudflared", TUNNEL_FAILS="tailscale cloudflared").share()
    assert site.process.wait(60) == 1
    assert re.search("Tailscale is stopped.*no such host.*Swipe is not shared", site.log, re.DOTALL)
    assert site.has_left_nothing()


def test_another_programs_port_is_never_shared(shared):
    site = shared("cloudflared")
    with socket.create_server(("127.0.0.1", site.port)):
        assert site.share().process.wait(60) == 1
    assert "Is it in use?" in site.log
    assert site.runs == []


def test_with_no_tunnel_program_it_says_how_to_get_one(shared):
    site = shared().share()
    assert site.process.wait(60) == 1
    assert how_to_get_one() in site.log
    assert "brew install cloudflared" in how_to_get_one("darwin")
    assert "winget install" in how_to_get_one("win32")
