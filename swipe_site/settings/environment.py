"""The environment, and the folders that the other settings build on."""

import os
from pathlib import Path

import environ
from platformdirs import user_data_path

env = environ.Env()


def text(name: str, default: str = "") -> str:
    """A variable taken literally. Compose files pass unset variables as empty ones."""
    return os.environ.get(name, "").strip() or default


DATA_DIR = Path(text("SWIPE_DATA_DIR") or user_data_path("swipe", appauthor=False)).expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

_package = Path(__file__).resolve().parent.parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_DIR = _package if (_package / "templates").is_dir() else _package.parent
