from importlib import import_module

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        for module in ("chores", "invitations", "mail", "signals", "sisters.client"):
            import_module(f"{self.name}.{module}")
