from importlib import import_module

from django.apps import AppConfig


class FamiliesConfig(AppConfig):
    name = "social.families"
    verbose_name = "Kept tables"

    def ready(self) -> None:
        import_module(f"{self.name}.export")
