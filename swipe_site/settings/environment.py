"""The environment, and the folders that the other settings build on.

A value is read as it was meant, or refused with one sentence that names its variable.
"""

import os
import re
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

_QUOTES = "\"'“”‘’"
_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(("off", "false", "no", "0"), False)

names_read: set[str] = set()


def text(name: str, default: str = "") -> str:
    """A variable taken literally, as a secret must be. Compose files pass unset variables as empty ones."""
    names_read.add(name)
    return os.environ.get(name, "").strip() or default


def pasted(name: str, default: str = "") -> str:
    """A variable without the quotes or `NAME=` that come along from a web page, `set` or --env-file."""
    value = re.sub(rf"^(export +)?{name} *= *", "", text(name))
    if len(value) > 1 and value[0] in _QUOTES and value[-1] in _QUOTES:
        value = value[1:-1].strip()
    return value or default


def switch(name: str, *, default: bool) -> bool:
    value = pasted(name).lower()
    if value and value not in _SWITCH:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return _SWITCH.get(value, default)


def number(name: str, default: int, least: int = 0, most: int = 10**9) -> int:
    value = pasted(name, str(default))
    if not (value.isdecimal() and len(value) < 12 and least <= int(value) <= most):
        bounds = f"from {least} to {most}" if most < 10**9 else f"from {least} up"
        raise ImproperlyConfigured(f"{name} must be a whole number {bounds}, not {value!r}.")
    return int(value)


def _data_dir() -> Path:
    folder = Path(pasted("SWIPE_DATA_DIR") or user_data_path("swipe", appauthor=False))
    try:
        folder = folder.expanduser().resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError) as error:
        raise unusable_data_dir(folder, error) from None
    return folder


def unusable_data_dir(folder: Path, error: Exception) -> ImproperlyConfigured:
    reason = getattr(error, "strerror", None) or str(error).rstrip(".")
    return ImproperlyConfigured(
        f"SWIPE_DATA_DIR must be a folder that Swipe can write to. {folder}: {reason}."
    )


DATA_DIR = _data_dir()

_package = Path(__file__).resolve().parent.parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_DIR = _package if (_package / "templates").is_dir() else _package.parent
