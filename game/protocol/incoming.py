"""Reads a client's frame into a typed message."""

import unicodedata
from collections.abc import Callable
from typing import Any

import msgspec

from game.engine.moves import Tagged
from game.table.commands import Counter, Keep, Request, ShortText
from game.table.names import BadName, clean_name, clean_table_name, is_blank
from realtime.frames import BadFrame
from realtime.replies import Ping, Pong

from .outgoing import Reaction

CHAT_CHARACTERS = 500
SIGNAL_BYTES = 96 * 1024


class Join(Tagged, frozen=True, tag="join"):
    name: str | None = None
    tab: ShortText = ""
    resume: bool = False
    watch: bool = False
    ask: bool = False
    token: ShortText | None = None
    player: ShortText | None = None
    instead_of: ShortText | None = None
    beside: ShortText | None = None


class AskMoveLink(Tagged, frozen=True, tag="move_link"):
    pass


class Hint(Tagged, frozen=True, tag="hint"):
    move: Counter


class Chat(Tagged, frozen=True, tag="chat"):
    text: str


class React(Tagged, frozen=True, tag="react"):
    reaction: Reaction


class Signal(Tagged, frozen=True, tag="signal"):
    to: ShortText
    data: dict[str, Any]


class Ice(Tagged, frozen=True, tag="ice"):
    pass


Message = Request | Join | AskMoveLink | Hint | Chat | React | Signal | Ice | Ping | Pong


class _Envelope(msgspec.Struct):
    """msgspec keeps its analysis of a struct's fields, but would redo that of a bare union."""

    message: Message


def read_message(frame: dict[str, Any], *, guest: bool) -> Message:
    """Raises BadFrame."""
    try:
        message = msgspec.convert({"message": frame}, _Envelope).message
    except msgspec.ValidationError as error:
        detail = str(error).replace("$.message", "$")[:200]
        raise BadFrame("unreadable_message", detail=detail) from None
    if isinstance(message, Join):
        name = _named(clean_name, message.name) if guest and message.name else None
        return msgspec.structs.replace(message, name=name)
    if isinstance(message, Keep):
        return Keep(_named(clean_table_name, message.name), message.zone)
    if isinstance(message, Chat):
        return Chat(_chat_text(message.text))
    if isinstance(message, Signal) and len(msgspec.json.encode(message.data)) > SIGNAL_BYTES:
        raise BadFrame("signal_too_big", kilobytes=SIGNAL_BYTES // 1024)
    return message


def _named(clean: Callable[[str], str], typed: str) -> str:
    try:
        return clean(typed)
    except BadName as error:
        raise BadFrame(error.why.code, **error.why.args) from None


def _chat_text(typed: str) -> str:
    text = "".join(c for c in typed if c in "\n\t" or unicodedata.category(c) != "Cc").strip()
    if is_blank(text):
        raise BadFrame("empty_chat")
    if len(text) > CHAT_CHARACTERS:
        raise BadFrame("chat_too_long", most=CHAT_CHARACTERS, length=len(text))
    return text
