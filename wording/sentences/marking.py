from collections.abc import Callable

Sentences = dict[str, str | Callable[..., str]]
"""Maps a code to a text with placeholders, or to a function of `Words` and the arguments."""


def N_(text: str) -> str:
    """Marks a text for the catalogue, to be translated later."""
    return text
