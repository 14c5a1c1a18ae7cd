from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class FeedbackConfig(AppConfig):
    name = "social.feedback"

    def ready(self) -> None:
        from .moderators import make_group

        import_module(f"{self.name}.export")
        post_migrate.connect(make_group, sender=self)
