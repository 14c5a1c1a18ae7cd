import re
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from accounts.invitations import first_admin_path
from accounts.models import INVITATION_KEY_LENGTH, SHORTEST_CHOSEN_KEY, Invitation
from game.links import own_address
from realtime import process
from swipe_site.hosting.prepare import prepare

from .serve import FIRST_ADMIN, chosen_port


class Command(BaseCommand):
    help = "Prints the link that makes the first admin, or the admin's address once there is one."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--key", help="the link's secret, for a host who cannot see what this prints")

    def handle(self, *args: Any, key: str | None, **options: Any) -> None:
        if key is not None and not re.fullmatch(f"[A-Za-z0-9]{{{SHORTEST_CHOSEN_KEY},}}", key):
            raise CommandError(
                f"The key must be {SHORTEST_CHOSEN_KEY} or more letters and digits, with no accents."
            )
        prepare()
        if key and first_admin_path():
            Invitation.objects.filter(makes_admin=True, used_at=None).update(
                key=key[:INVITATION_KEY_LENGTH].lower()
            )
        host, port = process.port_served_here() or ("127.0.0.1", chosen_port(None))
        origin = settings.SWIPE_URL or own_address(host, port)
        path = first_admin_path()
        self.stdout.write(f"{FIRST_ADMIN} {origin}{path}" if path else f"The admin is at {origin}/admin/")
