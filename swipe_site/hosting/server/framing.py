"""The two kinds of WebSocket frame that nearly every move is made of. RFC 6455, section 5.2."""

import struct

WHOLE_TEXT = 0x81
MASKED = 0x80
LONGEST_SHORT = 125


def text_frame(text: bytes) -> bytes:
    if len(text) <= LONGEST_SHORT:
        return struct.pack("!BB", WHOLE_TEXT, len(text)) + text
    if len(text) < 2**16:
        return struct.pack("!BBH", WHOLE_TEXT, 126, len(text)) + text
    return struct.pack("!BBQ", WHOLE_TEXT, 127, len(text)) + text


def short_text_in(data: bytes) -> bytes | None:
    """The payload, if the data is exactly one short frame of ASCII text from a client."""
    size = len(data) - 6
    if not 0 < size <= LONGEST_SHORT or data[0] != WHOLE_TEXT or data[1] != MASKED | size:
        return None
    mask = (data[2:6] * 32)[:size]
    text = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(size)
    return text if text.isascii() else None
