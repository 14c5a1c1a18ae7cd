"""What "Download my data" holds. Each app adds its own sections, from its AppConfig.ready():

@export.section("friends")
def friends(user: User) -> list[str]: ...
"""

from collections.abc import Callable
from typing import TypeVar

from .models import User

Section = TypeVar("Section", bound=Callable[[User], object])

_sections: dict[str, Callable[[User], object]] = {}


def section(name: str) -> Callable[[Section], Section]:
    """Registers a function that gives a person's data as anything DjangoJSONEncoder can write."""

    def register(collect: Section) -> Section:
        _sections[name] = collect
        return collect

    return register


def everything_about(user: User) -> dict[str, object]:
    return {name: collect(user) for name, collect in _sections.items()}


@section("account")
def _account(user: User) -> dict[str, object]:
    return {
        "name": user.username,
        "email": user.email,
        "avatar": user.avatar,
        "language": user.language,
        "created": user.date_joined,
        "last_sign_in": user.last_login,
    }
