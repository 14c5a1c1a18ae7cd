from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from accounts.invitations import first_admin_path
from game.links import own_address
from realtime import process
from swipe_site.prepare import prepare

from .serve import FIRST_ADMIN, chosen_port


class Command(BaseCommand):
    help = "Prints the link that makes the first admin, or the admin's address once there is one."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        prepare()
        host, port = process.port_served_here() or ("127.0.0.1", chosen_port(None))
        origin = settings.SWIPE_URL or own_address(host, port)
        path = first_admin_path()
        self.stdout.write(f"{FIRST_ADMIN} {origin}{path}" if path else f"The admin is at {origin}/admin/")
