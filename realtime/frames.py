"""Turns a text frame into a JSON object, or says what is wrong with it."""

from typing import Any

import msgspec

from .limits import NESTING


class BadFrame(Exception):
    """Its text is for a person to read."""


def read_frame(text: str | None) -> dict[str, Any]:
    if text is None:
        raise BadFrame("Frames must be text, not binary.")
    try:
        frame = msgspec.json.decode(text)
    except RecursionError:
        raise _too_deep() from None
    except (msgspec.MsgspecError, UnicodeError):
        raise BadFrame("That is not valid JSON.") from None
    if not isinstance(frame, dict) or not isinstance(frame.get("type"), str):
        raise BadFrame('A message must be a JSON object with a "type".')
    if text.count("[") + text.count("{") > NESTING and _nested_beyond(frame, NESTING):
        raise _too_deep()
    return frame


def _too_deep() -> BadFrame:
    return BadFrame(f"A message may be nested {NESTING} levels deep at most.")


def _nested_beyond(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nested_beyond(item, levels - 1) for item in inner)
