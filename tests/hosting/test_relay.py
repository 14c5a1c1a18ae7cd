"""deploy/'s coturn, in a closed network where every address below is this machine's own."""

import ipaddress
import re
import subprocess
import time
from contextlib import ExitStack

import pytest

from game.ice import ice_message
from tests.support.coturn import Coturn
from tests.support.deployment import DEPLOY, PUBLIC_IP, services
from tests.support.namespace import Namespace
from tests.support.programs import need

CONFIG = (DEPLOY / "coturn/turnserver.conf").read_text()
OUTSIDE = "203.0.113.9"
PRIVATE = ["10.77.0.2", "172.17.0.2", "192.168.1.2", "100.64.0.2", "127.0.0.1"]


def for_this_coturn():
    """As install.sh decides."""
    options = subprocess.run([need("turnserver"), "-h"], capture_output=True, text=True).stdout
    return (DEPLOY / "coturn/older.conf").read_text() if "--no-dtls" in options else ""


@pytest.fixture
def relay(tmp_path):
    command = services(tmp_path, "cards.example.org")["coturn"]["command"]
    with ExitStack() as stack:
        network = Namespace()
        stack.callback(network.close)
        for address in (PUBLIC_IP, OUTSIDE, *PRIVATE[:-1]):
            subprocess.run([*network.enter, network.ip, "address", "add", address, "dev", "lo"], check=True)
        peer = [*network.enter, need("turnutils_peer"), "-L", OUTSIDE]
        echo = stack.enter_context(subprocess.Popen(peer, stdout=subprocess.DEVNULL))
        stack.callback(echo.kill)
        behind_nat = [flag for flag in command if flag.startswith("--external-ip")]
        relay = Coturn(*behind_nat, config=CONFIG + for_this_coturn(), namespace=network)
        stack.callback(relay.remove)
        yield relay.start()


def test_the_apps_password_relays_between_players_but_not_into_private_networks(relay, settings):
    settings.SWIPE_TURN_URLS, settings.SWIPE_TURN_SECRET = [relay.url], relay.secret
    [given] = ice_message("k3f9", time.time()).servers
    [lapsed] = ice_message("k3f9", time.time() - 2 * settings.SWIPE_TURN_SECONDS).servers

    def client(*flags, login=given):
        command = [*relay.enter, need("turnutils_uclient"), "-c", "-p", str(relay.port), *flags]
        command += ["-u", login.username, "-w", login.credential, relay.address]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)

    clients = {
        "two players": client("-y"),
        "two players over TCP": client("-y", "-t"),
        "lapsed": client("-y", login=lapsed),
        "TCP relay": client("-T"),
        **{address: client("-e", address) for address in (OUTSIDE, *PRIVATE)},
    }
    said = {name: client.communicate()[0] for name, client in clients.items()}
    for name in ("two players", "two players over TCP", OUTSIDE):
        assert re.search(r"tot_recv_msgs=[1-9]", said[name]), said[name]
    assert "Cannot complete Allocation" in said["lapsed"]
    assert "442" in said["TCP relay"]
    for address in PRIVATE:
        assert "403" in said[address], said[address]


@pytest.mark.parametrize(
    "network",
    [
        *("0.0.0.0/8", "10.0.0.0/8", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16", "172.16.0.0/12"),
        *("192.168.0.0/16", "::1/128", "::ffff:0:0/96", "64:ff9b::/96", "fc00::/7", "fe80::/10"),
    ],
)
def test_the_configuration_lists_each_private_range(network):
    network = ipaddress.ip_network(network)
    listed = re.findall(r"^denied-peer-ip=(.+)-(.+)$", CONFIG, re.MULTILINE)
    ranges = [(ipaddress.ip_address(first), ipaddress.ip_address(last)) for first, last in listed]
    assert any(a.version == network.version and a <= network[0] and network[-1] <= b for a, b in ranges)
    assert "allow" not in CONFIG
