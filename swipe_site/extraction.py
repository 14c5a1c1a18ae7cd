"""Finds the marked sentences in templates, Python and JavaScript."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import write_po
from django.utils.translation.template import templatize

from accounts.avatars import parts
from wording.catalogue import texts
from wording.presets import PRESET_SENTENCES, in_preset
from wording.words import CARDS

ROOT = Path(__file__).resolve().parent.parent
_PACKAGES = ("accounts", "game", "realtime", "social", "stats", "swipe_site", "wording")
_SOURCES = [*(f"{name}/**/*.py" for name in _PACKAGES), "templates/**/*.*", "static/js/**/*.js"]
_KEYWORDS: Any = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
    "richtext": None,
}
_NOTE = "Translators:"
_SCRIPT_CALL = re.compile(rf"(?:// {_NOTE} (.*)\n.*?)?\b((?:[np]?gettext|richtext)\(\s*[\"'`])")

Found = tuple[str | tuple[str, ...], list[str], str | None]
"""A message's text or plural texts, the notes for its translator, and its context."""


def extract_sentences() -> Catalog:
    """Swipe's sentences, and the other presets' versions of them."""
    catalog = Catalog(project="Swipe", charset="utf-8")
    for path, (text, notes, context) in _everything():
        for preset in ("swipe", *PRESET_SENTENCES):
            own = tuple(in_preset(preset, context, form) for form in texts(text))
            catalog.add(own if own[1:] else own[0], None, [(path, 0)], auto_comments=notes, context=context)
    return catalog


def as_written(catalog: Catalog, *, header: bool) -> bytes:
    """Sorted, and with no line numbers, so that the file changes only when a sentence does."""
    file = BytesIO()
    write_po(
        file,
        catalog,
        width=0,
        omit_header=not header,
        sort_output=True,
        include_lineno=False,
        ignore_obsolete=True,
    )
    return file.getvalue().rstrip() + b"\n"


def _everything() -> Iterator[tuple[str, Found]]:
    for found in _card_phrases():
        yield "wording/cards.json", found
    for context, label in parts.labels():
        yield "accounts/avatars/parts.py", (label, [], context)
    for path in sorted(path for pattern in _SOURCES for path in ROOT.glob(pattern)):
        reader = {".py": _in_python, ".js": _in_script}.get(path.suffix, _in_template)
        for found in reader(path.read_text(encoding="utf-8")):
            yield path.relative_to(ROOT).as_posix(), found


def _card_phrases() -> Iterator[Found]:
    for phrases in CARDS["ranks"].values():
        yield (phrases["one"], phrases["some"]), [], "card"
        yield from ((text, [], "card") for form, text in phrases.items() if form not in ("one", "some"))
    yield from ((text, [], "card") for text in CARDS["suits"].values())
    yield from ((text, [], "number") for text in CARDS["numbers"].values())


def _by_babel(method: str, source: str) -> Iterator[Found]:
    options = {"jsx": False, "encoding": "utf-8"}
    found = extract(method, BytesIO(source.encode()), _KEYWORDS, [_NOTE], options, strip_comment_tags=True)
    return ((text, notes, context) for _, text, notes, context in found)


def _in_python(source: str) -> Iterator[Found]:
    return _by_babel("python", source) if re.search(r"gettext|\bN?_\(", source) else iter(())


def _in_template(source: str) -> Iterator[Found]:
    # Django rewrites a template as gettext calls, but keeps indentation that Python would refuse.
    return _in_python("\n".join(line.strip() for line in templatize(source).splitlines()))


def _in_script(source: str) -> Iterator[Found]:
    # Babel misses a call within another's arguments or within a template string, so it is shown each alone.
    for call in _SCRIPT_CALL.finditer(source):
        text, _, context = next(_by_babel("javascript", source[call.start(2) :]))
        yield text, [call[1]] if call[1] else [], context
