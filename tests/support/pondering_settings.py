"""Robots and hints say in a file that they have begun, and think until another file tells them to go on."""

from game import robots
from swipe_site.settings.environment import DATA_DIR

from .programs import until
from .settings import *  # noqa: F403


def _pondering(name, think):
    def ponder(*arguments):
        (DATA_DIR / name).touch()
        until((DATA_DIR / "go on").exists, seconds=120)
        return think(*arguments)

    return ponder


robots.choose, robots.advice = _pondering("robot", robots.choose), _pondering("hint", robots.advice)
