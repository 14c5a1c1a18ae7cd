from importlib import import_module

from django.apps import AppConfig


class FriendsConfig(AppConfig):
    name = "social.friends"

    def ready(self) -> None:
        import_module(f"{self.name}.export")
