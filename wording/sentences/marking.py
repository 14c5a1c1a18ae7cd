from collections.abc import Callable

Sentences = dict[str, str | Callable[..., str]]
"""By code: a text whose placeholders are the arguments, or a function of `Words` and the arguments."""


def N_(text: str) -> str:
    """Marks a text for the catalogue, to be translated later."""
    return text
