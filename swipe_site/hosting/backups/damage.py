"""Detects a database that is damaged or was used by a later release, and tells the host what to do."""

import os
import shlex
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from swipe_site.settings.environment import ASSETS_DIR, DATA_DIR, pasted

from . import own, saving, schema

MISSING, EMPTY, CUT_SHORT = "is missing", "is empty", "is cut short"
SMALLEST_PAGE = 512


class Unfit(CommandError):
    pass


def refuse_an_unfit_database() -> None:
    if found := find():
        raise Unfit(explained(found))
    if schema.is_from_a_later_release():
        raise Unfit(_explained_as_later())


def find() -> str:
    """What is wrong with the database, or nothing. Call before connecting, which would make a new file."""
    if connection.vendor == "sqlite":
        return _find_in(_file())
    return EMPTY if not connection.introspection.table_names() and own.are_of_this_database() else ""


def _find_in(path: Path) -> str:
    # Only SQLite may open the file: closing any other handle on it would drop this process's locks.
    if not path.exists():
        return MISSING if own.are_of_this_database() else ""
    if (size := path.stat().st_size) < SMALLEST_PAGE:
        return CUT_SHORT if size else EMPTY
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
            database.text_factory = bytes
            [[verdict]] = database.execute("PRAGMA integrity_check(1)")
            [[tables]] = database.execute("SELECT COUNT(*) FROM sqlite_master")
            [[page_size]] = database.execute("PRAGMA page_size")
    except UnicodeDecodeError:
        # SQLite's complaint quotes the damaged bytes.
        return "is corrupt"
    except sqlite3.Error as error:
        is_damage = error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        return "is cut short or corrupt" if is_damage or "unsupported file format" in str(error) else ""
    if verdict != b"ok":
        return "is corrupt"
    # SQLite reads the missing end of a last page as zeros.
    if size % page_size:
        return CUT_SHORT
    return EMPTY if not tables and own.are_of_this_database() else ""


def explained(found: str) -> str:
    is_file = connection.vendor == "sqlite"
    lines = [f"The database is damaged: {connection.settings_dict['NAME']} {found}. Swipe will not use it."]
    keeps = ", and keeps the damaged file" if is_file and found != MISSING else ""
    if backup := next(own.sound(), None):
        lines += [f"The newest sound backup is from {_when(backup)}. This restores it{keeps}:"]
    else:
        lines += [f"{own.FOLDER} has no sound backup. If you have one elsewhere, this restores it{keeps}:"]
    lines += [f"    {restore_command(backup.path if backup else None)}"]
    if pasted("DATABASE_URL") and not pasted("SWIPE_COMMAND"):
        lines += ["Run it with the server's DATABASE_URL."]
    if found in (MISSING, EMPTY) or not backup:
        in_the_way = [str(own.FOLDER)] if own.FOLDER.exists() else []
        in_the_way += [f"{_file()}*"] if is_file and found != MISSING else []
        lines += [f"To begin again with nothing instead, move away {' and '.join(in_the_way)}"]
    return "\n".join(lines)


def _explained_as_later() -> str:
    lines = [
        "A later release of Swipe has used this database, and this one could harm it. Nothing was changed.",
        "Install the later release again.",
    ]
    if backup := next(own.sound(), None):
        lines += [
            f"Or go back to the backup from {_when(backup)}, and lose everything since:",
            f"    {restore_command(backup.path)} --discard",
        ]
    return "\n".join(lines)


def _when(backup: own.Backup) -> str:
    return f"{backup.made_at:%Y-%m-%d %H:%M} UTC"


def restore_command(backup: Path | None) -> str:
    """The command that restores a backup, as the host of this kind of site must type it."""
    is_windows = sys.platform == "win32"
    joined = subprocess.list2cmdline if is_windows else shlex.join
    if given := pasted("SWIPE_COMMAND"):
        # It runs as another user or in a container, where the host's own files are out of reach.
        return f"{given} restore {shlex.quote(str(backup)) if backup else '- < FILE'}"
    script = ASSETS_DIR / "manage.py"
    program = ["py" if is_windows else "python3", str(script)] if script.exists() else ["swipe"]
    command = joined([*program, "restore", str(backup or "FILE")])
    # It may have been set for the one command that started the server.
    if os.environ.get("SWIPE_DATA_DIR") and not is_windows:
        return f"SWIPE_DATA_DIR={shlex.quote(str(DATA_DIR))} {command}"
    return command


@contextmanager
def set_aside() -> Iterator[Path | None]:
    """Moves a damaged SQLite file to a new folder, and yields that folder. It is moved back if the block
    fails.
    """
    if connection.vendor != "sqlite" or not find() or not (files := list(filter(Path.exists, _files()))):
        yield None
        return
    connection.close()
    folder = Path(tempfile.mkdtemp(prefix=f"damaged-{timezone.now():{saving.DATE}}-", dir=_file().parent))
    for path in files:
        path.rename(folder / path.name)
    try:
        yield folder
    except BaseException:
        connection.close()
        for path in _files():
            path.unlink(missing_ok=True)
        for path in files:
            (folder / path.name).rename(path)
        folder.rmdir()
        raise


def _file() -> Path:
    return Path(connection.settings_dict["NAME"]).resolve()


def _files() -> list[Path]:
    return [Path(f"{_file()}{ending}") for ending in ("", "-wal", "-shm")]
