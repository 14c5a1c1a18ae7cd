from argparse import ArgumentParser
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from accounts.sisters.provider import register
from swipe_site.hosting.prepare import prepare

LONGEST_NAME = 100


class Command(BaseCommand):
    help = "Lets another game sign its players in with Swipe accounts. Run again for a new secret or address."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help='as players know it, such as "Euchre Live"')
        parser.add_argument(
            "callbacks", nargs="+", metavar="callback", help="its OpenID Connect redirect URI"
        )

    def handle(self, *args: Any, name: str, callbacks: list[str], **options: Any) -> None:
        if not 0 < len(name.strip()) <= LONGEST_NAME:
            raise CommandError(f"The name must have 1 to {LONGEST_NAME} characters.")
        for callback in callbacks:
            if not _is_callback(callback):
                raise CommandError(f"A callback must look like https://host/path, not {callback!r}.")
        prepare()
        client_id, secret = register(name.strip(), callbacks)
        self.stdout.write(
            f"# Give these to {name}. The secret is not shown again.\n"
            f"SWIPE_OIDC_URL={settings.SWIPE_URL or '<the address of this server>'}\n"
            f"SWIPE_OIDC_CLIENT_ID={client_id}\n"
            f"SWIPE_OIDC_CLIENT_SECRET={secret}"
        )


def _is_callback(text: str) -> bool:
    try:
        parts = urlsplit(text)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and not parts.fragment
