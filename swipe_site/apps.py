from django.apps import AppConfig
from django.core.checks import register

from .hosting.checks import check_public_site


class SiteConfig(AppConfig):
    name = "swipe_site"

    def ready(self) -> None:
        register(check_public_site, deploy=True)
