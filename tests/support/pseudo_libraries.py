"""Django's and allauth's own sentences in the pseudo-language, so that a screen's plain letters are ours."""

from importlib.resources import files

from babel.messages import Catalog
from babel.messages.mofile import read_mo, write_mo
from django.utils.translation import to_locale

from wording import compiled, pseudo
from wording.catalogue import texts

LIBRARIES = [
    ("django", "conf/locale"),
    ("django", "contrib/auth/locale"),
    ("django", "contrib/humanize/locale"),
    ("allauth", "locale"),
]


def compile_into(folder):
    if folder.exists():
        return folder
    marked = Catalog()
    for package, path in LIBRARIES:
        # The Spanish catalogue serves as a list of the English sentences.
        with (files(package) / path / "es/LC_MESSAGES/django.mo").open("rb") as file:
            for message in read_mo(file):
                if message.id:
                    forms = tuple(map(pseudo.mark, texts(message.id)))
                    marked.add(
                        message.id, forms if message.pluralizable else forms[0], context=message.context
                    )
    for preset in compiled.PRESETS:
        place = folder / to_locale(compiled.variant(pseudo.LANGUAGE, preset)) / "LC_MESSAGES"
        place.mkdir(parents=True, exist_ok=True)
        with (place / "django.mo").open("wb") as file:
            write_mo(file, marked)
    return folder
