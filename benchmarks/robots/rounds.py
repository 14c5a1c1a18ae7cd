"""Plays seeded rounds on the real engine."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from random import Random

from game.engine.errors import BadOptions
from game.engine.moves import Move
from game.engine.options import CHOICES, PRESETS, Options, configure
from game.engine.round import Round, deal, shuffled_deal
from game.engine.turn import apply
from game.engine.view import SeatView, seat_view

Player = Callable[[SeatView], Move]
ENDLESS = 10_000


def positions(options: Options, players: Sequence[Player], seed: int) -> Iterator[Round]:
    """Every position of a round, from the deal to the end. The lead goes round with the seed."""
    start = deal(options, shuffled_deal(options, Random(seed)), lead=seed % options.players)
    return played_from(options, players, start)


def played_from(options: Options, players: Sequence[Player], round: Round) -> Iterator[Round]:
    yield round
    while (seat := round.turn) is not None:
        if round.moves_made == ENDLESS:
            raise RuntimeError(f"A round does not end under {options}.")
        round, _ = apply(options, round, seat, players[seat](seat_view(options, round, seat)))
        yield round


def play_round(options: Options, players: Sequence[Player], seed: int) -> Round:
    *_, last = positions(options, players, seed)
    return last


def house_rules(random: Random, **fixed: object) -> Options:
    """Any options that can be dealt."""
    while True:
        changes = {name: random.choice(choices) for name, choices in CHOICES.items()} | fixed
        with suppress(BadOptions):
            return configure(Options(), random.choice(list(PRESETS)), changes)
