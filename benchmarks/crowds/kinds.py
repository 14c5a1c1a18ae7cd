"""The crowds. Each member is set up once, and then gives a function that asks and says what came back."""

import json
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Any

from realtime.limits import MESSAGES_PER_SECOND
from tests.support.accounts import PASSWORD, Visitor, email_of, new_name, sign_up
from tests.support.player import Player

Ask = Callable[[], str]

# As many rounds and players as a sheet may have, with as many cards as fit in a request.
LARGEST_SHEET = json.dumps(
    {"names": [f"Player{n}" for n in range(8)], "entries": [[" ".join(["99xK"] * 12)] * 8] * 500},
    separators=(",", ":"),
)
_numbers = count(1)


@dataclass(frozen=True)
class Crowd:
    size: int
    member: Callable[[Any], Ask]


def _new_address() -> dict[str, str]:
    """Only a header. A crowd that kept to one address would soon get nothing but cheap refusals."""
    return {"X-Forwarded-For": f"2001:db8:{next(_numbers) % 65_536:x}::1"}


def _visitor(server: Any) -> Any:
    visitor = Visitor(server)
    visitor.headers.update(_new_address())
    return visitor


def _getting(path: Callable[[], str]) -> Callable[[Any], Ask]:
    def member(server: Any) -> Ask:
        visitor = _visitor(server)
        return lambda: str(visitor.get(path()).status_code)

    return member


def _posting(path: str, fields: Callable[[str], dict[str, str]]) -> Callable[[Any], Ask]:
    def ask(server: Any) -> str:
        token = secrets.token_hex(16)
        form = fields(new_name()) | {"csrfmiddlewaretoken": token}
        answer = _visitor(server).post(path, form, cookies={"csrftoken": token}, allow_redirects=False)
        return str(answer.status_code)

    return lambda server: lambda: ask(server)


def _tallying(server: Any) -> Ask:
    return lambda: str(_visitor(server).post("/score/tally/", LARGEST_SHEET).status_code)


def _downloading(server: Any) -> Ask:
    visitor = sign_up(server, visitor=_visitor(server))
    return lambda: str(visitor.get("/account/data/").status_code)


def _hinting(server: Any) -> Ask:
    player = Player(server, secrets.token_hex(5).upper(), "Ann", headers=_new_address()).join()
    player.do("configure", options={"players": 2, "robot_pace": "fast"})
    player.do("start")
    move = player.sees(lambda state: state["legal"])["move"]

    def ask() -> str:
        time.sleep(1 / MESSAGES_PER_SECOND)
        player.send("hint", move=move)
        return str(player.next("hint", "error").get("code", "hint"))

    return ask


CROWDS = {
    "nobody": Crowd(0, _tallying),
    "sign-ins": Crowd(50, _posting("/accounts/login/", lambda name: {"login": name, "password": "wrong"})),
    "sign-ups": Crowd(
        20,
        _posting(
            "/accounts/signup/",
            lambda name: {"username": name, "email": email_of(name), "password1": PASSWORD},
        ),
    ),
    "avatars": Crowd(50, _getting(lambda: f"/avatars/person.svg?name={new_name()}")),
    "qr-codes": Crowd(50, _getting(lambda: f"/t/{secrets.token_hex(5).upper()}/qr.svg")),
    "tallies": Crowd(6, _tallying),
    "downloads": Crowd(10, _downloading),
    "hints": Crowd(20, _hinting),
    "pages": Crowd(50, _getting(lambda: secrets.choice(["/", "/help/", "/rules/", "/leaderboard/"]))),
}
