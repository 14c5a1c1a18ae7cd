"""The catalogue's template, and the presets' sentences."""

import re
from collections import defaultdict

import pytest

from swipe_site.extraction import as_written, extract_sentences
from swipe_site.settings import LANGUAGES
from wording import catalogue
from wording.presets import PRESET_SENTENCES, key_of


@pytest.fixture(scope="module")
def sentences():
    return extract_sentences()


def test_the_template_is_up_to_date(sentences):
    written = catalogue.TEMPLATE.read_text()
    assert written == as_written(sentences, header=False).decode(), "Run: manage.py words"


@pytest.mark.parametrize("preset", PRESET_SENTENCES)
def test_each_sentence_of_a_preset_stands_in_for_one_of_swipes(sentences, preset):
    known = {key_of(message.context, text) for message in sentences for text in catalogue.texts(message.id)}
    assert [key for key in PRESET_SENTENCES[preset] if key not in known] == []


@pytest.mark.parametrize("preset", PRESET_SENTENCES)
def test_a_presets_sentence_has_the_same_placeholders_and_markup(preset):
    def slots(text):
        return sorted(re.findall(r"%\(\w+\)s|<[^>]*>", text))

    assert [key for key, own in PRESET_SENTENCES[preset].items() if slots(key) != slots(own)] == []


def slots_of(text):
    """A singular may give the count in words."""
    return set(re.findall(r"%\(\w+\)\w", text)) - {"%(count)s"}, sorted(re.findall(r"<[^>]*>", text))


@pytest.mark.parametrize("language", [code for code, _ in LANGUAGES if code != catalogue.ENGLISH])
def test_a_translation_is_whole_current_and_has_the_same_placeholders(sentences, language):
    written = catalogue.read(catalogue.file_of(language))
    messages = [message for message in written if message.id]
    assert not written.obsolete
    assert {(m.context, m.id) for m in messages} == {(m.context, m.id) for m in sentences if m.id}, (
        "Run: manage.py words"
    )
    assert [m.id for m in messages if m.fuzzy or not all(catalogue.texts(m.string))] == []
    for message in messages:
        english, own = catalogue.texts(message.id), catalogue.texts(message.string)
        assert len(own) == (written.num_plurals if message.pluralizable else 1), message.id
        assert [slots_of(own[0]), slots_of(own[-1])] == [slots_of(english[0]), slots_of(english[-1])], (
            message.id
        )
        assert ("%(count)s" in own[-1]) == ("%(count)s" in english[-1]), message.id
        # Fails on a stray percent sign.
        assert all(text % defaultdict(int) for text in own if "%" in english[-1] or "%" in text), message.id
