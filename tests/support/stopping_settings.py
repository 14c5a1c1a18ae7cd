"""Settings for a server that says, as each socket ends, whether it knew that it was stopping."""

from django.apps import AppConfig

from .settings import *  # noqa: F403
from .settings import INSTALLED_APPS


class Witness(AppConfig):
    name = "tests.support"

    def ready(self):
        from game.consumers.player import PlayerConsumer
        from realtime import process

        closed = PlayerConsumer.closed

        async def say_and_close(socket):
            print(f"A socket ended; stopping: {process.is_stopping()}")
            await closed(socket)

        PlayerConsumer.closed = say_and_close


INSTALLED_APPS = [*INSTALLED_APPS, f"{__name__}.Witness"]
