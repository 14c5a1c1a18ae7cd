from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from swipe_site.hosting.prepare import prepare


class Command(createsuperuser.Command):
    help = "Creates an admin, also before the server has ever run."
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> Any:
        prepare()
        return super().handle(*args, **options)
