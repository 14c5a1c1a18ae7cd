"""The file: gzipped lines of JSON. A header, then each model's rows in batches, then an end mark."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import IO, Any

import msgspec
from django.core.management import CommandError

FORMAT = 1
FROM_A_LATER_RELEASE = "A later release of Swipe made that backup. Upgrade first. Nothing was changed."
Migration = tuple[str, str]


class Header(msgspec.Struct, tag="swipe-backup"):
    format: int
    made_at: datetime
    secret_key: str
    migrations: list[Migration]
    """The migrations that had been applied, so that a later release can load the rows and then migrate."""


class Rows(msgspec.Struct, tag="rows"):
    model: str
    fields: list[str]
    values: list[tuple[Any, ...]]


class End(msgspec.Struct, tag="end"):
    rows: int


class Damaged(CommandError):
    def __init__(self) -> None:
        super().__init__("That file is damaged, or is not a Swipe backup. Nothing was changed.")


def write(file: IO[bytes], header: Header, batches: Iterable[Rows]) -> int:
    """Returns the number of rows."""
    count = 0
    with gzip.GzipFile("", "wb", 6, file) as lines:
        lines.write(msgspec.json.encode(header) + b"\n")
        for batch in batches:
            lines.write(msgspec.json.encode(batch) + b"\n")
            count += len(batch.values)
        lines.write(msgspec.json.encode(End(count)) + b"\n")
    return count


def verify(file: IO[bytes]) -> tuple[Header, int]:
    """Reads to the very end, where gzip keeps its checksum. Returns the header and the number of rows."""
    entries = _entries(file)
    header = last = next(entries, None)
    if not isinstance(header, Header):
        raise Damaged
    if header.format != FORMAT:
        raise CommandError(FROM_A_LATER_RELEASE)
    count = 0
    for last in entries:
        count += len(last.values) if isinstance(last, Rows) else 0
    if last != End(count):
        raise Damaged
    return header, count


def batches(file: IO[bytes]) -> Iterator[Rows]:
    return (entry for entry in _entries(file) if isinstance(entry, Rows))


def _entries(file: IO[bytes]) -> Iterator[Header | Rows | End]:
    decoder = msgspec.json.Decoder(Header | Rows | End)
    file.seek(0)
    try:
        with gzip.GzipFile(mode="rb", fileobj=file) as lines:
            yield from map(decoder.decode, lines)
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.MsgspecError, UnicodeError):
        raise Damaged from None
