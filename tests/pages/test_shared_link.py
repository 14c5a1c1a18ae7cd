import socket
from types import SimpleNamespace

import psutil
import pytest

from game import links, qr
from realtime.home_network import home_address

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def networks(monkeypatch):
    """The computer's interfaces, each with an address and perhaps `down`, `ptp` or `alone`."""
    networks = {"wlan0": "192.168.1.20"}

    def addresses(text):
        mask = "255.255.255.255" if "alone" in text else "255.255.255.0"
        own = SimpleNamespace(family=socket.AF_INET, address=text.split()[0], netmask=mask, ptp="ptp" in text)
        return [SimpleNamespace(family=socket.AF_INET6, address="fe80::1"), own]

    def state(text):
        return SimpleNamespace(isup="down" not in text)

    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {name: addresses(n) for name, n in networks.items()})
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: state(n) for name, n in networks.items()})
    monkeypatch.setattr(links, "_port_open_to_all", None)
    return networks


@pytest.mark.parametrize(
    ("listening", "visited", "link"),
    [
        ("0.0.0.0", "127.0.0.1:8000", "http://192.168.1.20:8000"),
        ("0.0.0.0", "localhost:8000", "http://192.168.1.20:8000"),
        ("0.0.0.0", "den.local:8000", "http://den.local:8000"),
        ("127.0.0.1", "127.0.0.1:8000", "http://127.0.0.1:8000"),
    ],
)
def test_a_tables_link_works_on_the_phones_in_the_house(client, listening, visited, link):
    printed = links.listening_on(listening, 8000)
    assert ("Phones on the same Wi-Fi: http://192.168.1.20:8000/" in printed) == (listening == "0.0.0.0")
    client.cookies["swipe_name"] = "Ann"
    assert f"{link}/t/SMITH/" in client.get("/t/SMITH/", headers={"Host": visited}).text


def test_the_link_and_its_qr_code_follow_the_laptop_to_another_network(client, networks):
    networks.clear()
    links.listening_on("0.0.0.0", 8000)
    client.cookies["swipe_name"], here = "Ann", {"Host": "127.0.0.1:8000"}
    for address in ("192.168.1.20", "10.0.0.7"):
        networks["wlan0"] = address
        link = f"http://{address}:8000/t/SMITH/"
        assert link in client.get("/t/SMITH/", headers=here).text
        assert client.get("/t/SMITH/qr.svg", headers=here).content == qr.svg(link)


@pytest.mark.parametrize(
    ("interfaces", "address"),
    [
        (
            {"lo0": "127.0.0.1", "utun4": "10.8.0.2 ptp", "bridge100": "192.168.64.1", "en0": "10.0.0.7"},
            "10.0.0.7",
        ),
        ({"Ethernet 2": "192.168.56.1", "NordLynx": "10.5.0.2", "Wi-Fi": "192.168.86.4"}, "192.168.86.4"),
        ({"vEthernet (WSL)": "172.20.0.1", "Wi-Fi": "192.168.0.9 down", "Ethernet": "10.0.0.7"}, "10.0.0.7"),
        ({"docker0": "172.17.0.1", "work": "192.168.9.2 ptp", "enp3s0": "172.16.0.4"}, "172.16.0.4"),
        ({"lo": "127.0.0.1", "office": "10.9.0.2 alone", "eth0": "169.254.3.3"}, None),
    ],
)
def test_the_address_is_never_a_vpns_or_a_virtual_machines(networks, interfaces, address):
    networks.clear()
    networks.update(interfaces)
    assert home_address() == address
