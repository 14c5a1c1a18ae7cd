"""The catalogue's template, and the presets' sentences."""

import re

import pytest

from game.wording import catalogue
from game.wording.presets import PRESET_SENTENCES, key_of
from swipe_site.extraction import as_written, extract_sentences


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
