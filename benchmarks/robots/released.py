"""The previous release's Expert, taken from git, to play on today's engine."""

import sys
from functools import partial
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from tempfile import TemporaryDirectory

from .rounds import Player

RELEASED = "released-expert"


def released_expert() -> Player:
    # It needs the libraries for development, which the rest of the tournament does not.
    from tests.support.release import unpack

    with TemporaryDirectory() as folder:
        spec = spec_from_file_location("released_robots", unpack(Path(folder)) / "game/robots/__init__.py")
        assert spec
        assert spec.loader
        robots = sys.modules[spec.name] = module_from_spec(spec)
        spec.loader.exec_module(robots)
    return partial(robots.choose, level="expert")
