"""The worked positions of rules-cases.json."""

import json
from pathlib import Path

import msgspec
import pytest

from game.engine.cards import in_order
from game.engine.errors import Refusal
from game.engine.moves import Move
from game.engine.options import Options, configure
from game.engine.round import Holding, Round
from game.engine.scoring import points
from game.engine.turn import apply

CASES = json.loads((Path(__file__).parent.parent / "rules-cases.json").read_text())


def as_round(position):
    holdings = tuple(
        Holding(
            in_order(seat["hand"]), *(tuple(slot[side] for slot in seat["table"]) for side in ("up", "down"))
        )
        for seat in position["seats"]
    )
    pile, cleared = tuple(position["pile"]), ("AS",) * position["cleared"]
    return Round(holdings, position["turn"], pile, cleared, position["flipped"], position["out"])


def compared(round):
    seats = [(holding.hand, holding.up, holding.down) for holding in round.holdings]
    return seats, round.pile, len(round.cleared), round.turn, round.flipped, round.out


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    options = configure(Options(), case["preset"], case["options"])
    round = as_round(case["position"])
    *earlier, last = msgspec.convert(case["moves"], list[Move])
    for move in earlier:
        round, _ = apply(options, round, case["seat"], move)

    if "refused" in case:
        with pytest.raises(Refusal) as refusal:
            apply(options, round, case["seat"], last)
        assert refusal.value.code == case["refused"]
        return
    round, _ = apply(options, round, case["seat"], last)
    assert compared(round) == compared(as_round(case["after"]))
    if "penalties" in case:
        assert [points(options, holding.cards) for holding in round.holdings] == case["penalties"]
