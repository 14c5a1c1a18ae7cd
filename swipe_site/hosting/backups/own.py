"""The backups that a site makes of itself, in its data folder: making them, and which are kept."""

import errno
import hashlib
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone
from filelock import FileLock, Timeout

from swipe_site.settings.environment import DATA_DIR

from . import archive, saving, schema

FOLDER = DATA_DIR / "backups"
EVERY = timedelta(days=1)
# The last backup of this many days, weeks and months is kept. Only periods that have a backup count, so that
# neither a long stop nor a wrong clock empties the folder.
KEPT = {"%Y-%m-%d": 7, "%G-%V": 5, "%Y-%m": 6}
UPGRADES_KEPT = 3
SHARE_OF_FREE_DISK = 0.2

Kind = Literal["daily", "before-upgrade"]
_NAME = re.compile(r"(\d+)-(daily|before-upgrade)-(\d{8}-\d{6})\.backup")


class Backup(NamedTuple):
    number: int
    """Backups are ordered by this, since the clock may have been wrong."""
    kind: str
    made_at: datetime
    path: Path


class LastCheck(msgspec.Struct):
    """When the newest backup was last known to match this database."""

    database: str
    at: datetime | None


def newest_first() -> list[Backup]:
    found = []
    for path in FOLDER.glob("*.backup"):
        if name := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                made_at = datetime.strptime(name[3], saving.DATE).replace(tzinfo=UTC)
                found.append(Backup(int(name[1]), name[2], made_at, path))
    return sorted(found, reverse=True)


def sound() -> Iterator[Backup]:
    """Those that read back whole and that this release can restore, newest first."""
    for backup in newest_first():
        try:
            with backup.path.open("rb") as file:
                header, _ = archive.verify(file)
        except (OSError, CommandError):
            continue
        if schema.are_known(header.migrations):
            yield backup


def are_of_this_database() -> bool:
    """Whether there are backups and they are of this database, and not of one that the site used before."""
    check = _last_check()
    return bool(newest_first()) and (check is None or check.database == _database())


def is_due() -> bool:
    check = _last_check()
    if not (check and check.at and check.database == _database() and newest_first()):
        return True
    # A time in the future was written by a wrong clock.
    return abs(timezone.now() - check.at) >= EVERY


def make_due() -> None:
    with suppress(OSError):
        _note_check(None)


def make_daily() -> None:
    """Makes the daily backup, unless none is due or another process is making it."""
    with suppress(Timeout), _lock().acquire(blocking=False):
        if is_due() and schema.is_used():
            _make("daily")


def make_before_upgrade() -> Path:
    with _lock():
        return _make("before-upgrade")


def _make(kind: Kind) -> Path:
    FOLDER.mkdir(mode=0o700, exist_ok=True)
    for half_written in FOLDER.glob(".*.backup.*"):
        half_written.unlink()
    last = next(iter(newest_first()), None)
    # Filling the disk would stop play.
    if last and shutil.disk_usage(FOLDER).free < 2 * last.path.stat().st_size:
        raise OSError(errno.ENOSPC, "The disk is nearly full")
    path = FOLDER / saving.dated_name(f"{last.number + 1 if last else 1:04}-{kind}")
    with saving.snapshot():
        saving.save_as(path)
    if last and _contents(last.path) == _contents(path):
        if kind == "daily":
            path.unlink()
            path = last.path
        elif last.kind == kind:
            # Repeats of an upgrade that keeps failing must not push out the backups of earlier upgrades.
            last.path.unlink()
    _note_check(timezone.now())
    backups = newest_first()
    sizes = {backup: backup.path.stat().st_size for backup in backups}
    for backup in set(backups) - worth_keeping(sizes, shutil.disk_usage(FOLDER).free):
        backup.path.unlink()
    return path


def worth_keeping(sizes: dict[Backup, int], free_bytes: int) -> set[Backup]:
    """Chooses the backups to keep. The newest is always one of them."""
    backups = sorted(sizes, reverse=True)
    wanted = set([backup for backup in backups if backup.kind == "before-upgrade"][:UPGRADES_KEPT])
    for period, count in KEPT.items():
        last_of: dict[str, Backup] = {}
        for backup in backups:
            last_of.setdefault(backup.made_at.strftime(period), backup)
        wanted.update(list(last_of.values())[:count])
    room = SHARE_OF_FREE_DISK * (free_bytes + sum(sizes.values()))
    kept = sorted(wanted, reverse=True)
    while len(kept) > 1 and sum(sizes[backup] for backup in kept) > room:
        kept.pop()
    return set(kept)


def _contents(path: Path) -> bytes | None:
    """A digest of all but the date and the heartbeats. None for a damaged file."""
    try:
        with path.open("rb") as file:
            header, _ = archive.verify(file)
            digest = hashlib.sha256(msgspec.json.encode([header.secret_key, header.migrations]))
            for rows in archive.batches(file):
                if rows.model != "realtime.process":
                    digest.update(msgspec.json.encode(rows))
    except (OSError, CommandError):
        return None
    return digest.digest()


def _database() -> str:
    return f"{connection.vendor} {Path(connection.settings_dict['NAME']).name}"


def _last_check() -> LastCheck | None:
    try:
        return msgspec.json.decode((FOLDER / "looked.json").read_bytes(), type=LastCheck)
    except (OSError, msgspec.MsgspecError):
        return None


def _note_check(at: datetime | None) -> None:
    (FOLDER / "looked.json").write_bytes(msgspec.json.encode(LastCheck(_database(), at)))


def _lock() -> FileLock:
    return FileLock(DATA_DIR / "backups.lock")
