from importlib import import_module

from django.apps import AppConfig


class FriendsConfig(AppConfig):
    name = "social.friends"

    def ready(self) -> None:
        for module in ("export", "invitations"):
            import_module(f"{self.name}.{module}")
