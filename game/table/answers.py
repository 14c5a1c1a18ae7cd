"""A registry of the function that handles each kind of request."""

from collections.abc import Callable
from typing import Any, TypeVar

from .people import Person
from .step import Step

Answer = TypeVar("Answer", bound=Callable[[Step, Person, Any], None])

ANSWERS: dict[type, Callable[[Step, Person, Any], None]] = {}
OPEN_TO_KNOCKERS: set[type] = set()


def answers(*kinds: type, knockers_too: bool = False) -> Callable[[Answer], Answer]:
    """Registers a handler, which is called with the step, the person who asked, and the request."""

    def register(answer: Answer) -> Answer:
        ANSWERS.update(dict.fromkeys(kinds, answer))
        OPEN_TO_KNOCKERS.update(kinds if knockers_too else ())
        return answer

    return register
