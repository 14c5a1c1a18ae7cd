import pytest
from django.core.checks import run_checks

URLS = {"SWIPE_TURN_URLS": ["turn:127.0.0.1:3478?transport=udp", "turns:[::1]:5349", "turn:relay.test"]}
SECRET = {"SWIPE_TURN_SECRET": "between-us"}


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, {"game.W001": "no TURN relay"}),
        ({"SWIPE_STUN_URLS": ["stun:127.0.0.1"]}, {"game.W001": "no TURN relay"}),
        (URLS, {"game.W002": "SWIPE_TURN_SECRET is empty"}),
        (SECRET, {"game.W002": "SWIPE_TURN_URLS is empty"}),
        ({"SWIPE_RELAY_ONLY": True}, {"game.W001": "no TURN relay", "game.W003": "connect directly"}),
        (URLS | SECRET | {"SWIPE_RELAY_ONLY": True}, {}),
        (SECRET | {"SWIPE_TURN_URLS": ["turn://relay.test"]}, {"game.E001": "'turn://relay.test'"}),
        (URLS | SECRET | {"SWIPE_STUN_URLS": ["relay.test:3478"]}, {"game.E001": "SWIPE_STUN_URLS"}),
    ],
)
def test_the_deploy_check_says_what_the_relay_lacks(settings, db, given, expected):
    for name, value in given.items():
        setattr(settings, name, value)
    found = {m.id: m.msg for m in run_checks(include_deployment_checks=True) if m.id.startswith("game.")}
    assert found.keys() == expected.keys()
    assert all(words in found[id] for id, words in expected.items())


def test_a_server_at_home_is_not_nagged(db):
    assert [message for message in run_checks() if message.id.startswith("game.")] == []
