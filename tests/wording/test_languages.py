"""One catalogue, read by Python, templates and scripts. A few Spanish sentences stand for a language."""

import asyncio
import json
import re
import subprocess
from io import StringIO

import pytest
from django.core.management import call_command
from django.template import Context, Template
from django.utils import translation

from game import translation as django_words
from game.socket_language import with_language
from swipe_site import extraction
from swipe_site import settings as real_settings
from tests.support.programs import ROOT, need
from wording import Words, catalogue, compiled, scripts

SPANISH = r"""
msgid ""
msgstr ""
"Language: es\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"

msgctxt "card"
msgid "a Queen"
msgid_plural "%(number)s Queens"
msgstr[0] "una reina"
msgstr[1] "%(number)s reinas"

msgctxt "number"
msgid "two"
msgstr "dos"

msgctxt "game"
msgid "Swoop"
msgstr "El Swoop"

#, fuzzy
msgctxt "card"
msgid "King"
msgstr "reina"
"""


@pytest.fixture
def spanish(tmp_path, monkeypatch):
    (tmp_path / "es.po").write_text(SPANISH)
    monkeypatch.setattr(catalogue, "FOLDER", tmp_path)
    catalogue.catalogue_of.cache_clear()
    scripts.translation.cache_clear()
    yield tmp_path / "es.po"
    catalogue.catalogue_of.cache_clear()
    scripts.translation.cache_clear()


@pytest.fixture(autouse=True)
def _english_afterwards():
    yield
    translation.deactivate()


def test_card_phrases_follow_the_count_and_the_preset():
    assert [Words().some("8", 1), Words().some("6", 3), Words().some("X", 11)] == [
        "an Eight",
        "three Sixes",
        "11 Jokers",
    ]
    assert Words(preset="boxed").some("X", 2) == "two SWIPE cards"


def test_a_translation_has_its_own_plurals_and_skips_what_is_fuzzy(spanish):
    words = Words("es")
    assert [words.some("Q", 1), words.some("Q", 2), words.rank("K")] == ["una reina", "dos reinas", "King"]


@pytest.mark.parametrize("language", ["en", "es", "fr", "en-xa"])
@pytest.mark.parametrize("preset", compiled.PRESETS)
def test_django_says_every_sentence_as_the_preset_and_the_catalogue_have_it(language, preset):
    words = Words(language, preset)
    with translation.override(language), django_words.using_preset(preset):
        assert django_words.current_words() == words
        assert Template('{% translate "Swipe" context "game" %}').render(Context()) == words.game()
        for message in filter(lambda message: message.id, catalogue.read(catalogue.TEMPLATE)):
            context, sentences = message.context, catalogue.texts(message.id)
            for count in (0, 1, 2) if message.pluralizable else (None,):
                if count is None:
                    said = (
                        translation.pgettext(context, *sentences)
                        if context
                        else translation.gettext(*sentences)
                    )
                elif context:
                    said = translation.npgettext(context, *sentences, count)
                else:
                    said = translation.ngettext(*sentences, count)
                assert said == words.find(context, *sentences, count=count)
    assert django_words.current_words() == Words()


def test_a_presets_page_keeps_its_language_and_djangos_own_words(client, db):
    page = client.get("/leaderboard/?preset=swoop", headers={"Accept-Language": "es"})
    assert ('<html lang="es"' in page.text, page["Content-Language"]) == (True, "es")
    with translation.override("es"), django_words.using_preset("swoop"):
        assert translation.gettext("January") == "enero"


def test_a_script_gets_the_same_words(spanish):
    program = f"""
        {scripts.translation("es").text}
        const {{ useCatalogue, wordsFor }} = await import("./static/js/common/words.js");
        useCatalogue({json.dumps(scripts.english())}, globalThis.swipeTranslation);
        const [boxed, swoop] = [wordsFor("boxed"), wordsFor("swoop")];
        console.log(JSON.stringify([
            swoop.some("Q", 1), swoop.some("Q", 2), swoop.game(), boxed.game(), boxed.card("XX"),
            swoop.card("TH"), swoop.gettext("%(name)s: 5%%", {{ name: "$& %(name)s" }}),
            swoop.richtext("%(who)s leads", {{ who: [1] }}),
        ]));
    """
    command = [need("node"), "--input-type=module", "-e", program]
    said = json.loads(subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout)
    assert said[:5] == ["una reina", "dos reinas", "El Swoop", "Boxed Swipe", "SWIPE card"]
    assert said[5:] == ["10 of hearts", "$& %(name)s: 5%", ["", [1], " leads"]]


def test_only_another_language_asks_for_a_script(spanish, client):
    assert "/words/" not in client.get("/rules/", headers={"Accept-Language": "de, en-US;q=0.5"}).text
    page = client.get("/rules/", headers={"Accept-Language": "es-MX"}).text
    [address] = re.findall(r'src="(/words/[^"]+)"', page)
    assert '<html lang="es"' in page
    assert "una reina" in client.get(address).text
    assert "immutable" in client.get(address)["Cache-Control"]
    assert "no-store" in client.get("/words/es/another.js")["Cache-Control"]
    assert client.get("/words/de/another.js").status_code == 404


@pytest.mark.parametrize(
    ("headers", "language"),
    [
        ({}, "en"),
        ({b"accept-language": b"de, \xff;q=x"}, "en"),
        ({b"accept-language": b"en-XA"}, "en-xa"),
        ({b"accept-language": b"en-XA", b"cookie": b"swipe_language=en"}, "en"),
        ({b"cookie": b"swipe_language=../en"}, "en"),
    ],
)
def test_a_socket_learns_its_language(headers, language):
    heard = []

    async def socket(scope, receive, send):
        heard.append(scope["language"])

    asyncio.run(with_language(socket)({"headers": list(headers.items())}, None, None))
    assert heard == [language]


def test_only_the_tests_offer_the_pseudo_language():
    assert "en-xa" not in dict(real_settings.LANGUAGES)
    assert Words("en-xa").some("9", 2) == "⟦⟦ţŵö⟧ Ñîñéš⟧"


def test_the_command_collects_from_every_kind_of_source_and_keeps_translations(spanish, monkeypatch):
    root = spanish.parent
    sources = {
        "game/a.py": 'gettext("Outer %(x)s", x=pgettext("game", "Swipe"))',
        "templates/a.html": "<p>\n  {% blocktranslate count n=1 %}One{% plural %}Many{% endblocktranslate %}",
        "static/js/a.js": '// Translators: A note.\nf(`${gettext("First", { x: w.gettext("Second") })}`);',
    }
    for name, text in sources.items():
        (root / name).parent.mkdir(parents=True)
        (root / name).write_text(text)
    monkeypatch.setattr(extraction, "ROOT", root)
    monkeypatch.setattr(catalogue, "TEMPLATE", root / "swipe.pot")
    call_command("words", stdout=StringIO())
    written = catalogue.read(spanish)
    assert {"Outer %(x)s", ("One", "Many"), "First", "Second"} <= {message.id for message in written}
    assert written["First"].auto_comments == ["A note."]
    assert written.get("Swoop", "game").string == "El Swoop"
