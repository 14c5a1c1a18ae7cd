"""Finds the options that differ from a table's preset, and the sentences that describe them."""

from functools import lru_cache

from msgspec import Struct

from game.engine.options import CHOICES, HOUSE_RULES, Options, Text, configure
from wording import Words

# These matter most to someone who has never played. The rest follow in the order of HOUSE_RULES.
_SAID_FIRST = ("too_high", "tens_swipe", "ten_points", "wilds", "wild_points", "decks")


class RuleInForce(Struct, frozen=True):
    text: str
    is_house_rule: bool


def house_rules(options: Options) -> tuple[str, ...]:
    """The options that choosing this preset again would change."""
    usual = configure(options, options.preset, {})
    return tuple(name for name in CHOICES if getattr(options, name) != getattr(usual, name))


def say(text: Text, words: Words) -> str:
    return text(words) if callable(text) else text and words.gettext(text)


def sentence_for(name: str, options: Options, words: Words) -> str:
    """Empty if there is nothing to say of this option at this table."""
    if name == "decks":
        return words.ngettext("There is %(count)s deck.", "There are %(count)s decks.", options.decks_in_use)
    rule = HOUSE_RULES[name]
    has_nothing_to_turn = name == "flip_too_high" and options.layout == "none"
    if has_nothing_to_turn or (rule.needs and not getattr(options, rule.needs)):
        return ""
    return say(rule.answers[getattr(options, name)].sentence, words)


@lru_cache(256)
def in_force(options: Options, language: str) -> tuple[RuleInForce, ...]:
    """What the lobby lists: the rules that every game needs said, and those that the host has changed."""
    changed, words, listed = house_rules(options), Words(language, options.preset), []
    for name in dict.fromkeys((*_SAID_FIRST, *HOUSE_RULES)):
        rule = HOUSE_RULES.get(name)
        is_changed = name in changed or (rule is not None and rule.needs in changed)
        if (is_changed or (rule and rule.is_always_said)) and (text := sentence_for(name, options, words)):
            listed.append(RuleInForce(text, is_changed))
    return tuple(listed)
