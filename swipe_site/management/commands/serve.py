import os
from argparse import ArgumentParser
from difflib import get_close_matches
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from accounts.invitations import first_admin_path
from game.checks import check_ice_urls
from game.links import listening_on, own_address
from realtime import process
from swipe_site.hosting.backups.chores import back_up_before_serving
from swipe_site.hosting.prepare import prepare
from swipe_site.hosting.server import CannotListen
from swipe_site.hosting.sharing.session import share_on
from swipe_site.hosting.sharing.tunnels import PROGRAMS
from swipe_site.settings.environment import names_read, number

FIRST_ADMIN = "To become the admin, open this link. It works once, so keep it to yourself:"


class Command(BaseCommand):
    help = "Prepares whatever is missing, then serves pages and sockets."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices connect")
        parser.add_argument("--port", type=int, help="by default $PORT, or 8000")
        parser.add_argument(
            "--server",
            default="daphne",
            type=str.lower,
            choices=["daphne", "uvicorn"],
            help="uvicorn spends less CPU on a move, and is installed separately",
        )
        parser.add_argument(
            "--share",
            nargs="?",
            const=True,
            type=str.lower,
            choices=PROGRAMS,
            help="puts the site on the internet, by this tunnel or by whichever is installed",
        )

    def handle(
        self, *args: Any, host: str, port: int | None, server: str, share: str | bool | None, **options: Any
    ) -> None:
        port = chosen_port(port)
        for error in check_ice_urls():
            raise CommandError(f"{error.msg} {error.hint}")
        self._point_out_misspellings()
        if share and host != "127.0.0.1":
            raise CommandError("With --share everyone comes through the tunnel, so leave out --host.")
        if server == "uvicorn" and not (find_spec("uvicorn") and find_spec("websockets")):
            raise CommandError('uvicorn is not installed. In Swipe\'s folder, run: pip install ".[uvicorn]"')
        if share and server != "daphne":
            raise CommandError("--share always runs Daphne, so leave out --server.")
        prepare()
        back_up_before_serving()
        if share:
            connection.close()
            share_on(port, share if isinstance(share, str) else "")
        else:
            self._serve(server, host, port)

    def _point_out_misspellings(self) -> None:
        for name in sorted(os.environ.keys() - names_read):
            for meant in get_close_matches(name.upper(), names_read, n=1, cutoff=0.9):
                self.stderr.write(f"{name} is not a setting, and is ignored. Did you mean {meant}?")

    def _serve(self, server: str, host: str, port: int) -> None:
        admin_path = first_admin_path()
        connection.close()

        # Only the chosen one is imported, since importing Daphne installs Twisted's reactor.
        serve = import_module(f"swipe_site.hosting.server.{server}").serve
        from swipe_site.hosting.monitoring import exporter

        # This starts here so that a failure stops the command. The application would only log it.
        exporter.start()

        def listening(bound_port: int) -> None:
            process.own_the_port(host, bound_port)
            for line in listening_on(host, bound_port):
                self.stdout.write(line)
            if admin_path:
                link = (settings.SWIPE_URL or own_address(host, bound_port)) + admin_path
                self.stdout.write(f"Swipe is running with no admin. {FIRST_ADMIN} {link}")
            self.stdout.flush()

        try:
            serve(host, port, listening)
        except CannotListen:
            raise CommandError(
                f"Could not listen on {host}:{port}. Is it in use? Try another --port."
            ) from None


def chosen_port(given: int | None) -> int:
    try:
        port = number("PORT", 8000, most=65535) if given is None else given
    except ImproperlyConfigured as error:
        raise CommandError(error) from None
    if not 0 <= port <= 65535:
        raise CommandError(f"The port must be between 0 and 65535, not {port}.")
    return port
