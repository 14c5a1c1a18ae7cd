"""Compiles the catalogues into the files that Django reads, so that a host needs no gettext programs.

A preset's sentences are a variant of each language, such as `es-x-swoop`, in a catalogue of its own.
"""

import hashlib
import os
from pathlib import Path

from babel.messages.mofile import write_mo

from . import catalogue
from .presets import PRESET_SENTENCES, in_preset, key_of

PRESETS = ["swipe", *PRESET_SENTENCES]


def variant(language: str, preset: str) -> str:
    return f"{language}-x-{preset}" if preset in PRESET_SENTENCES else language


def language_and_preset(variant: str) -> tuple[str, str]:
    language, _, preset = variant.partition("-x-")
    return language, preset or "swipe"


def fingerprint() -> str:
    """Changes whenever the compiled files would."""
    sources = b"".join(path.read_bytes() for path in sorted(catalogue.FOLDER.glob("*.po*")))
    return hashlib.sha256(sources + repr(PRESET_SENTENCES).encode()).hexdigest()[:10]


def write(language: str, files: dict[str, Path]) -> None:
    """`files` says where each preset's catalogue goes."""
    source = catalogue.file_of(language)
    written = catalogue.read(source if source.exists() else catalogue.TEMPLATE)
    translated = catalogue.forms_in(written, language)
    for preset, file in files.items():
        for message in filter(lambda message: message.id, written):
            own = catalogue.texts(message.id)
            english = tuple(in_preset(preset, message.context, text) for text in own)
            # With no forms, Django looks in its own catalogues and then shows the English.
            forms = translated.get(key_of(message.context, english[0]), () if english == own else english)
            message.string = forms if message.pluralizable else "".join(forms[:1])
            message.flags.discard("fuzzy")
        # Another process may be reading the file, or writing it too.
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_suffix(f".{os.getpid()}")
        with draft.open("wb") as opened:
            write_mo(opened, written)
        draft.replace(file)
