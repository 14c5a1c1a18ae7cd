"""The house rules of `game.engine.options`, for the host's form and the Rules page."""

import json
from typing import NamedTuple

from django import template

from game.engine.options import HOUSE_RULES, PRESETS, Options
from game.table.play.house_rules import say, sentence_for
from game.translation import current_words

register = template.Library()


class Question(NamedTuple):
    name: str
    needs: str
    by_preset: str
    """The question in each preset's words, as JSON, since the host can change the preset on the page."""
    answers: list[tuple[str, str]]
    """Each value as JSON, with its label."""


@register.simple_tag
def house_rule_questions() -> dict[str, Question]:
    return {
        name: Question(
            name,
            rule.needs,
            json.dumps({preset: current_words(preset).gettext(rule.question) for preset in PRESETS}),
            [(json.dumps(value), say(each.label, current_words())) for value, each in rule.answers.items()],
        )
        for name, rule in HOUSE_RULES.items()
    }


@register.filter
def house_rules_about(options: Options, section: str) -> list[str]:
    sentences = (
        sentence_for(name, options, current_words(options.preset))
        for name, rule in HOUSE_RULES.items()
        if rule.rules_section == section and getattr(options, name) != getattr(Options(), name)
    )
    return [sentence for sentence in sentences if sentence]
