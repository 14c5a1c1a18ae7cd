"""The frames that every socket sends."""

from typing import Any

from msgspec import Struct


class Reason(Struct, frozen=True):
    code: str
    args: dict[str, Any]


class ErrorFrame(Struct, frozen=True, tag="error", tag_field="type"):
    code: str
    message: str
    why: Reason
    about: str | None


class Ping(Struct, frozen=True, tag="ping", tag_field="type"):
    pass


class Pong(Struct, frozen=True, tag="pong", tag_field="type"):
    pass
