"""A table as stored text.

A new field with a default needs nothing here. Any other change to the stored classes needs a new
format number, an upgrade from the old one in `decode`, and new fixtures in tests/store/saved/.
"""

import msgspec

from game.table.state import Table

FORMAT = 1

_encoder = msgspec.json.Encoder()
_decoder = msgspec.json.Decoder(Table)


class UnknownFormat(Exception):
    """A later release stored this table. It is left as it is."""


def encode(table: Table) -> str:
    return _encoder.encode(table).decode()


def decode(format: int, text: str) -> Table:
    if format != FORMAT:
        raise UnknownFormat(f"This release reads tables of format {FORMAT}, not {format}.")
    return _decoder.decode(text)
