from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError

from game.links import listening_on
from realtime import process
from swipe_site.prepare import prepare


class Command(BaseCommand):
    help = "Prepares whatever is missing, then serves pages and sockets."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices connect")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError(f"The port must be between 0 and 65535, not {port}.")
        try:
            prepare()
        except OperationalError as error:
            raise CommandError(f"The database could not be opened: {error}") from error

        # Importing Daphne installs Twisted's reactor, which the application looks for as it loads.
        from daphne.endpoints import build_endpoint_description_strings

        from swipe_site.server import SwipeServer  # isort: skip
        from swipe_site.asgi import application
        from swipe_site.monitoring import exporter

        # The application would only log a failure.
        exporter.start()

        def listening(bound_port: int) -> None:
            process.own_the_port(host, bound_port)
            for line in listening_on(host, bound_port):
                self.stdout.write(line)
            self.stdout.flush()

        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        server = SwipeServer(application, f"{endpoint}:backlog=1024", listening)
        server.run()
        if not server.listening_addresses:
            raise CommandError(f"Could not listen on {host}:{port}. Is it in use? Try another --port.")
