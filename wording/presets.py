"""Boxed Swipe's and Swoop's own sentences. presets.json is the only place that chooses them."""

import json
from pathlib import Path

PRESET_SENTENCES: dict[str, dict[str, str]] = json.loads(
    Path(__file__).with_name("presets.json").read_bytes()
)


def key_of(context: str | None, text: str) -> str:
    return f"{context}|{text}" if context else text


def in_preset(preset: str, context: str | None, text: str) -> str:
    """The English that a preset has in place of Swipe's `text`."""
    sentences = PRESET_SENTENCES.get(preset)
    return sentences.get(key_of(context, text), text) if sentences else text
