"""What "Download my data" holds. Each app adds its own sections, from its AppConfig.ready():

@export.section("friends")
def friends(user: User) -> list[str]: ...
"""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

import msgspec
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet

from .models import User

Section = TypeVar("Section", bound=Callable[[User], object])
ROWS_AT_ONCE = 200

_sections: dict[str, Callable[[User], object]] = {}


def section(name: str) -> Callable[[Section], Section]:
    """Registers a function that gives a person's data as anything DjangoJSONEncoder can write.

    What grows with play is given as a QuerySet of `values`, which is read a few rows at a time.
    """

    def register(collect: Section) -> Section:
        _sections[name] = collect
        return collect

    return register


def everything_about(user: User) -> dict[str, object]:
    return {name: collect(user) for name, collect in _sections.items()}


def as_json(value: object, margin: str = "\n") -> Iterator[str]:
    """Yields, piece by piece, what `json.dumps` would write with an indent of two."""
    inner = f"{margin}  "
    if isinstance(value, QuerySet):
        yield from _enclosed("[]", _rows(value.iterator(ROWS_AT_ONCE), margin), margin)
    elif isinstance(value, dict):
        entries = (chain([inner, _text(key), ": "], as_json(each, inner)) for key, each in value.items())
        yield from _enclosed("{}", entries, margin)
    elif isinstance(value, list):
        yield from _enclosed("[]", (chain([inner], as_json(each, inner)) for each in value), margin)
    else:
        yield _text(value)


def _enclosed(brackets: str, entries: Iterable[Iterable[str]], margin: str) -> Iterator[str]:
    is_empty = True
    for entry in entries:
        yield brackets[0] if is_empty else ","
        yield from entry
        is_empty = False
    yield brackets if is_empty else margin + brackets[1]


def _rows(rows: Iterator[object], margin: str) -> Iterator[list[str]]:
    while some := list(islice(rows, ROWS_AT_ONCE)):
        # Python's own indenting takes several times as long.
        listed = msgspec.json.format(_text(some), indent=2)
        yield [listed.removeprefix("[").removesuffix("\n]").replace("\n", margin)]


def _text(value: object) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)


@section("account")
def _account(user: User) -> dict[str, object]:
    return {
        "name": user.username,
        "email": user.email,
        "avatar": user.avatar,
        "language": user.language,
        "first_language": user.first_language,
        "created": user.date_joined,
        "last_sign_in": user.last_login,
    }
