"""Penalties, the end of a game and its winners."""

from collections.abc import Iterable, Sequence

from .cards import Card
from .options import Options


def points(options: Options, cards: Iterable[Card]) -> int:
    return sum(map(options.penalty, cards))


def divided(total: int, count: int) -> int:
    """To the nearest whole number. A half goes up, as on paper, where `round` would go to the even one."""
    return (2 * total + count) // (2 * count)


def is_last_round(options: Options, rounds_played: int, totals: Sequence[int]) -> bool:
    if options.rounds is not None:
        return rounds_played >= options.rounds
    return max(totals) >= options.target


def winners(totals: Sequence[int]) -> list[int]:
    return [seat for seat, total in enumerate(totals) if total == min(totals)]


def next_lead(options: Options, lead: int) -> int:
    return (lead + 1) % options.players
