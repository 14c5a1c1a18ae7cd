"""Turns a text frame into a JSON object, or says what is wrong with it."""

from typing import Any

import msgspec

from .limits import NESTING


class BadFrame(Exception):
    """A frame that cannot be read. The socket turns `code` into a sentence."""

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code)
        self.code, self.values = code, values


def read_frame(text: str | None) -> dict[str, Any]:
    if text is None:
        raise BadFrame("binary_frame")
    try:
        frame = msgspec.json.decode(text)
    except RecursionError:
        raise _too_deep() from None
    except (msgspec.MsgspecError, UnicodeError):
        raise BadFrame("not_json") from None
    if not isinstance(frame, dict) or not isinstance(frame.get("type"), str):
        raise BadFrame("no_type")
    if text.count("[") + text.count("{") > NESTING and _nested_beyond(frame, NESTING):
        raise _too_deep()
    return frame


def _too_deep() -> BadFrame:
    return BadFrame("too_deep", most=NESTING)


def _nested_beyond(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nested_beyond(item, levels - 1) for item in inner)
