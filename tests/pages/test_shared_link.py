import pytest

from game import links


@pytest.fixture(autouse=True)
def at_home(monkeypatch):
    monkeypatch.setattr(links, "_home_network_url", "")
    monkeypatch.setattr(links, "_home_network_address", lambda: "192.168.1.20")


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
