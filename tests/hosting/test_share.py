"""`swipe serve --share`, with stand-ins for the tunnel programs and a real Caddy at the far end."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import psutil
import pytest
from websockets.sync.client import connect

from swipe_site.sharing.tunnels import how_to_get_one
from tests.support import player as socket_client
from tests.support.deployment import Caddy
from tests.support.programs import ROOT, is_listening, until
from tests.support.server import Server

FAR_END = "{$DOMAIN} {\n\treverse_proxy {$APPS}\n}\n"


class Shared(Server):
    def __init__(self, data_dir, programs, far_port, **variables):
        self.runs_file, folder = data_dir / "runs", data_dir / "bin"
        own = {"PATH": str(folder), "TUNNEL_RUNS": str(self.runs_file), "TUNNEL_PORT": str(far_port)}
        super().__init__(data_dir, **own, PYTHONUTF8="1", **variables)
        self.runs_file.touch()
        folder.mkdir()
        for name in programs:
            stand_in = ROOT / "tests/support/tunnel_stand_in.py"
            (folder / name).write_text(f'#!/bin/sh\nexec "{sys.executable}" -I "{stand_in}" {name} "$@"\n')
            (folder / name).chmod(0o700)

    def share(self):
        with self.log_path.open("a") as log:
            command = [sys.executable, ROOT / "manage.py", "serve", "--share", "--port", str(self.port)]
            self.process = subprocess.Popen(
                command, cwd=self.data_dir, env=self.environment, stdout=log, stderr=log
            )
        return self

    @property
    def runs(self):
        return [json.loads(line) for line in self.runs_file.read_text().splitlines()]

    def link(self, count=1):
        def links():
            assert self.process.poll() is None, self.log
            return re.findall(r"^    (https://\S+)/$", self.log, re.MULTILINE)[count - 1 :]

        return until(links, "the link")[0]

    def has_left_nothing(self):
        running = [psutil.Process(run["pid"]) for run in self.runs if psutil.pid_exists(run["pid"])]
        return not is_listening(self.port) and all(each.status() == psutil.STATUS_ZOMBIE for each in running)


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
    site = shared("cloudflared", far_port=caddy.port).share()
    caddy.start([site], "*.trycloudflare.com")
    link = site.link()
    assert link == f"https://odd-words-1.trycloudflare.com:{caddy.port}"
    said = " ".join(site.log.split())
    for words in (
        "now on the internet",
        "changes at each start",
        "guests lose",
        "Public STUN is on",
        "need a relay",
        "█",
    ):
        assert words in said
    assert f"{link}/accounts/first-admin/?key=" in said
    assert site.runs[0]["arguments"][-2:] == ["--url", site.url]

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
    site = shared("tailscale", "cloudflared", SWIPE_STUN_URLS="stun:own.example.org").share()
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
