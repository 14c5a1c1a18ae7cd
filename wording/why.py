"""The rules and the table give a reason as a code with arguments, to be put into words later."""

from typing import Any

from msgspec import Struct

from .sentences import SENTENCES
from .words import Words

_ENGLISH = Words()


class Why(Struct, frozen=True):
    code: str
    args: dict[str, Any] = {}

    def say(self, words: Words = _ENGLISH) -> str:
        sentence = SENTENCES.get(self.code)
        if sentence is None:
            # A farewell's code has no sentence. It is a frame of its own, and only the log sees it as text.
            return self.code
        if isinstance(sentence, str):
            return words.gettext(sentence, **self.args)
        return sentence(words, **self.args)


class Problem(Exception):
    """An error that a player will read. Its `str` is the English sentence."""

    def __init__(self, code: str, /, **args: Any) -> None:
        super().__init__(code)
        self.why = Why(code, args)

    def __str__(self) -> str:
        return self.why.say()
