"""A table as stored text.

Any change to the stored classes needs a new format number, a migration that rewrites the stored tables,
and samples in tests/store/saved/. The one exception is a new house rule, whose default stands in for it.
"""

import msgspec

from game.table.state import Table

FORMAT = 3

_encoder = msgspec.json.Encoder()
_decoder = msgspec.json.Decoder(Table)


class UnknownFormat(Exception):
    """Another release stored this table. It is left as it is."""


def encode(table: Table) -> str:
    return _encoder.encode(table).decode()


def decode(format: int, text: str) -> Table:
    if format != FORMAT:
        raise UnknownFormat(f"This release reads tables of format {FORMAT}, not {format}.")
    return _decoder.decode(text)
