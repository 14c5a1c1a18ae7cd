from typing import Any

from babel.messages import Catalog
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from swipe_site.extraction import ROOT, as_written, extract_sentences
from wording import catalogue, pseudo


class Command(BaseCommand):
    help = "In a checkout: collects the marked sentences into the template and each language's catalogue."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not (ROOT / "templates").is_dir():
            raise CommandError("This needs a checkout: an installed copy keeps its sources elsewhere.")
        sentences = extract_sentences()
        catalogue.TEMPLATE.write_bytes(as_written(sentences, header=False))
        for language, _ in settings.LANGUAGES:
            if language not in (catalogue.ENGLISH, pseudo.LANGUAGE):
                _update(language, sentences)
        self.stdout.write(f"{len(sentences)} sentences.")


def _update(language: str, sentences: Catalog) -> None:
    path = catalogue.file_of(language)
    if path.exists():
        translated = catalogue.read(path)
    else:
        translated = Catalog(language.replace("-", "_"), project="Swipe", header_comment="", fuzzy=False)
    translated.update(sentences, update_creation_date=False)
    path.write_bytes(as_written(translated, header=True))
