from typing import Any

from django.core.management.base import BaseCommand

from game.store import summaries


class Command(BaseCommand):
    help = "Adds up every player's Funtistics again from the stored results. Safe while people play."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Players whose Funtistics were rebuilt: {summaries.rebuild():,}")
