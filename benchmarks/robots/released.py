"""The previous release's Expert, taken from git, to play on today's engine."""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from .rounds import Player

RELEASED = "released-expert"


def released_expert() -> Player:
    # It needs the libraries for development, which the rest of the tournament does not.
    from tests.support.release import unpack

    # The package's own __init__ is passed over, since its hints need the engine of their day.
    package = sys.modules["released_robots"] = ModuleType("released_robots")
    with TemporaryDirectory() as folder:
        package.__path__ = [str(unpack(Path(folder)) / "game" / "robots")]
        expert, whims = (import_module(f"released_robots.{name}") for name in ("expert", "whims"))
    return lambda view: whims.whim(view) or expert.choose(view)
