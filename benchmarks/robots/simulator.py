"""Builds the tuner's simulator, which is in C because tuning takes millions of rounds."""

import ctypes
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable
from ctypes import c_float, c_int
from pathlib import Path
from typing import get_args

from game.engine.cards import HEIGHT, Card, pack
from game.engine.options import Options, TooHigh
from game.engine.pile import run_of
from game.engine.round import Holding, Round
from game.robots.weights import MOODS, TAKE_BY_PLAYING

MOST_SEATS = 8
MOST_MOVES = 280


def build() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name("practice.c"), f"{folder}/practice.so"
        flags = ["-O3", "-march=native", "-fno-math-errno", "-ffinite-math-only", "-shared", "-fPIC"]
        subprocess.run(["cc", *flags, source, "-o", library, "-lm"], check=True)
        return ctypes.CDLL(library)


def rules_struct(options: Options) -> ctypes.Array[c_int]:
    return _ints(
        options.players,
        options.hand_size,
        options.layout == "covered",
        options.layout != "none",
        options.tens_swipe,
        options.four_limit,
        get_args(TooHigh).index(options.too_high),
        get_args(TooHigh).index(options.flip_too_high),
        *_by_rank(pack(options.decks_in_use, wilds=options.wilds)),
        *map(options.penalty, HEIGHT),
    )


def table_struct(round: Round) -> ctypes.Array[c_int]:
    values: list[int] = []
    for seat, holding in enumerate(round.holdings + (Holding(()),) * (MOST_SEATS - len(round.holdings))):
        shown = (*holding.up, round.flipped if seat == round.turn else None)
        values += _by_rank((*holding.hand, *shown)) + _by_rank((*holding.known, *shown))
        values += [*map(_height, holding.up + holding.down), len(holding.cards)]
    top = round.pile[-1] if round.pile else None
    values += _by_rank(round.pile) + _by_rank(round.cleared)
    values += [len(round.pile), _height(top), run_of(round.pile, top[0]) if top else 0]
    return _ints(*values, round.turn or 0, _height(round.flipped))


def simulated_features(library: ctypes.CDLL, options: Options, round: Round) -> list[list[float]]:
    """The moods, and then each candidate move's features, as the simulator sees them."""
    moves, moods = (c_int * 2 * MOST_MOVES)(), (c_float * len(MOODS))()
    features = (c_float * len(TAKE_BY_PLAYING) * MOST_MOVES)()
    count = library.candidates(rules_struct(options), table_struct(round), moves, features, moods)
    return [list(moods), *map(list, features[:count])]


def _height(card: Card | None) -> int:
    return HEIGHT[card[0]] if card else -1


def _by_rank(cards: Iterable[Card | None]) -> list[int]:
    counts = Counter(card[0] for card in cards if card)
    return [counts[rank] for rank in HEIGHT]


def _ints(*values: int) -> ctypes.Array[c_int]:
    return (c_int * len(values))(*values)
