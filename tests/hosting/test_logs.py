import logging
import re

import pytest
from django.core.mail import EmailMessage

from swipe_site.hosting.monitoring import logs
from tests.support.accounts import PASSWORD, Visitor, sign_up
from tests.support.player import play_until
from tests.support.programs import until

FORGED = "2030-01-01 00:00:00,000 ERROR game forged"
RECORD = re.compile(r"\d{4}-\d\d-\d\d [\d:,]{12} [A-Z]+ [\w.]+ ")


def record(message, *values, error=None, line=1):
    info = error and (type(error), error, error.__traceback__)
    return logging.LogRecord("game", logging.ERROR, "game.py", line, message, values, info)


def shown(*arguments, **options):
    return logs.SafeFormatter().format(record(*arguments, **options))


def raised(error, cause=None):
    try:
        raise error from cause
    except Exception as caught:
        return caught


@pytest.mark.parametrize("breaker", ["\n", "\r", "\x85", "\u2028", "\x1b[2K", "\x08", "\u202e", "\udc80"])
def test_nobodys_text_can_start_a_line_or_steer_a_terminal(breaker, capsys):
    text = f"Ann{breaker}{FORGED}"
    logs.PrintedMail().send_messages([EmailMessage("Feedback", text, to=["admin@example.org"])])
    for output in (shown("%s joined", text, error=raised(ValueError(text))), capsys.readouterr().out):
        first, *others = output.splitlines()
        assert RECORD.match(first)
        assert others
        assert all(line.startswith("    ") for line in others)
        assert all(line.isprintable() for line in output.split("\n"))


def test_an_exception_keeps_its_frames_and_its_cause_but_no_cards():
    cause = raised(KeyError("9H"))
    error = raised(ValueError("('TD', 'XX') not in 2C3C4C\nDETAIL: Failing row contains (Ann)"), cause)
    text = shown("Table %s failed", "SMITH", error=error)
    assert "Table SMITH failed" in text
    assert "KeyError: '[card]'" in text
    assert "in raised" in text
    assert text.endswith("ValueError: ('[card]', '[card]') not in [card]")


def test_secrets_are_hidden_wherever_they_turn_up(settings, monkeypatch):
    monkeypatch.setenv("SWIPE_TURN_SECRET", "relay-secret")
    monkeypatch.setenv("EMAIL_URL", "smtp://ann%40example.org:mail%2Fsecret@mail.example.org")
    monkeypatch.setenv("REDIS_URL", "redis://:not/en#coded@redis/0")
    monkeypatch.setenv("SWIPE_TURN_PASSWORD", "rented-login")
    for text, secret in [
        ("no answer from redis://:not/en#coded@redis/0", "coded"),
        ("relay login rented-login", "rented-login"),
        ("GET /calendar/feedt0ken.ics", "feedt0ken"),
        (f"key {settings.SECRET_KEY}", settings.SECRET_KEY),
        ("signing with relay-secret", "relay-secret"),
        ("login as mail/secret failed", "mail/secret"),
        ("no answer from redis://:pw1@redis/0", "pw1"),
        ("GET /callback/?code=abc123&state=x", "abc123"),
        ("Forbidden: /accounts/password/reset/key/1-tok3n/", "tok3n"),
        *(
            (f"GET {start}{'tok3n' * 5} 302", "tok3n")
            for start in ("/t/A/me/%23", "/t/ANN/ME%2523", "/t/ANN/move/", "/accounts/invitation/%3Fkey%3D")
        ),
    ]:
        assert secret not in shown(text, error=raised(OSError(text)))


def test_repeats_are_held_back_and_then_counted(monkeypatch):
    repeats = logs.Repeats()
    assert [repeats.filter(record("Down")) for _ in range(10)] == [True] * 3 + [False] * 7
    assert repeats.filter(record("Something else", line=2))
    assert repeats.filter(record("Down", error=raised(KeyError())))
    monkeypatch.setattr(logs, "REPEAT_SECONDS", 0)
    later = record("Down")
    assert repeats.filter(later)
    assert "(and 7 like it" in logs.SafeFormatter().format(later)


def test_a_real_log_tells_what_happened_and_no_more(start_server, redis, code, player):
    server = start_server(REDIS_URL=redis.url, SWIPE_LOG_LEVEL="debug")
    account = sign_up(server)
    account.get("/accounts/password/reset/key/1-tok3n/?code=abc123")
    account.get(f"/nowhere%0A{FORGED}")
    Visitor(server).post("/accounts/login/", headers={"Origin": f"http://x\t{FORGED}"})
    ann = player(server, "Ann").join()
    ann.do("configure", options={"robot_pace": "fast"})
    ann.do("start")
    ann.do("chat", text="between us")
    redis.stop()
    until(lambda: "No notices are coming" in server.log, "the outage to be noticed")
    sign_up(server)
    play_until([ann], lambda state: state["move"] >= 10)

    log = server.log
    assert f"Table {code}: playing (game 1, round 1, 1 seated)" in log
    assert re.search(r"POST /accounts/signup/ 302 \d+ ms\n", log)
    assert re.search(r"GET /nowhere%0A\S+ 404 \d+ ms from 127.0.0.1\n", log)
    assert "Origin checking failed" in log
    for private in ("tok3n", "abc123", PASSWORD, account.name, "between us", "Traceback", f"\n{FORGED}"):
        assert private not in log
    assert not any(cookie.value in log for cookie in account.cookies)
    assert not re.search(r"\b[A2-9TJQK][CDHS]\b", log)
    assert all(RECORD.match(line) or line.startswith("Swipe is running") for line in log.splitlines())
