"""A table as stored text.

Any change to the stored classes, even a new field with a default, needs a new format number: during an
upgrade an older process would otherwise store the table again without that field. It leaves a later
format alone. Add an upgrade from the old format, and fixtures in tests/store/saved/.
"""

import msgspec

from game.table.state import Table

from .upgrades import UPGRADES

FORMAT = 2

_encoder = msgspec.json.Encoder()
_decoder = msgspec.json.Decoder(Table)


class UnknownFormat(Exception):
    """A later release stored this table. It is left as it is."""


def encode(table: Table) -> str:
    return _encoder.encode(table).decode()


def decode(format: int, text: str) -> Table:
    if format == FORMAT:
        return _decoder.decode(text)
    if format not in UPGRADES:
        raise UnknownFormat(f"This release reads tables up to format {FORMAT}, not {format}.")
    stored = msgspec.json.decode(text)
    for older in range(format, FORMAT):
        UPGRADES[older](stored)
    return _decoder.decode(_encoder.encode(stored))
