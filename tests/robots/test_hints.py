import re

import pytest
from hypothesis import given

from game.engine.cards import HEIGHT, RANKS
from game.engine.moves import Flip, PickedUp, PickUp, Play, Played, Swiped
from game.engine.options import PRESETS
from game.engine.pile import fits
from game.engine.turn import apply
from game.engine.view import seat_view
from game.robots import choose, hint
from game.robots.candidates import candidates
from game.robots.reasons import reason_for
from game.wording import Words
from tests.engine import strategies
from tests.engine.positions import holding, position, seeded, some_positions


def goes_out_on_hints(options, round):
    seat = round.turn if round.out is None else round.out
    while round.turn == seat:
        round, _ = apply(options, round, seat, hint(seat_view(options, round, seat))[0])
    return round.out == seat


def claims(options, before, move):
    """Whether each thing that a reason might say is so, judged by what the engine does with the move."""
    seat, own = before.turn, before.holdings[before.turn]
    after, events = apply(options, before, seat, move)
    did = {type(event): event for event in events}
    played = did[Played].cards if Played in did else ("?",)
    rank = played[0][0]
    fitting = [card[0] for card in (*own.hand, *own.up) if card and fits(options, before.pile, card[0])]
    left = [card[0] for card in (*after.holdings[seat].hand, *after.holdings[seat].up) if card]
    rivals = [len(held.cards) for other, held in enumerate(before.holdings) if other != seat]
    return {
        r"and go out!": lambda _: after.out == seat,
        r"you can go out": lambda _: after.turn == seat and goes_out_on_hints(options, after),
        r"go again|another go|This swipe|After this swipe": lambda _: Swiped in did,
        r"lead anything": lambda _: after.turn == seat and not after.pile,
        r"[Pp]ick(?:ing)? up (\d+)": lambda match: did[PickedUp].count == int(match[1]),
        r"cost you (\d+)": lambda match: options.penalty(played[0]) == int(match[1]),
        r"cost 10 points each": lambda _: options.penalty(played[0]) == 10,
        r"None of your (other )?cards fits": lambda _: not fitting,
        r"Only a swipe card fits": lambda _: all(map(options.swipes, fitting)),
        r"only the \w+ fits": lambda _: fitting == [rank],
        r"need not use a swipe card": lambda _: any(map(options.swipes, left)),
        r"only face-down cards": lambda _: not own.hand and not any(own.up),
        r"safe time": lambda _: all(fits(options, before.pile, any_rank) for any_rank in RANKS),
        r"safely turn over|uncover": lambda _: any(
            down and not up for up, down in zip(after.holdings[seat].up, own.down, strict=True)
        ),
        r"you turned over|You turned over": lambda _: before.flipped,
        r"too high": lambda _: PickedUp in did,
        r"nearly out": lambda _: min(rivals) <= 4,
        r"more of a kind": lambda _: {c[0] for c in before.pile} & {c[0] for c in own.hand + own.up if c},
        r"save your lower cards": lambda _: any(HEIGHT[other] < HEIGHT[rank] for other in left),
        r"and keep": lambda _: rank in left,
        r"on its own": lambda _: len(played) == 1 and rank not in left,
        r"(?:rid of|^Play) (an?|two|three|four) ([A-Z]\w+)": lambda match: (
            len(played) == {"two": 2, "three": 3, "four": 4}.get(match[1], 1)
            and match[2] == Words().rank(rank, "plural" if len(played) > 1 else "name")
        ),
    }


@seeded(100)
@given(strategies.options(), strategies.seeds)
def test_the_reason_for_any_move_is_one_true_line_in_the_tables_words(options, seed):
    for round in some_positions(options, seed, 12):
        view = seat_view(options, round, round.turn)
        for move in candidates(view):
            reason = reason_for(view, move).say(Words(preset=options.preset))
            assert re.fullmatch(r"[A-Z].{15,90}[.!]", reason)
            assert not re.search(
                "swipe|face-down" if options.preset == "swoop" else "swoop|mystery", reason, re.I
            )
            plain = reason.replace("swoop", "swipe").replace("mystery", "face-down")
            for claim, is_so in claims(options, round, move).items():
                if match := re.search(claim, plain):
                    assert is_so(match), (reason, move, round)


@pytest.mark.parametrize(
    ("preset", "round", "move", "reason"),
    [
        ("swipe", position(holding("4C 4D"), "5S"), Play(("4C", "4D")), "Play your last cards and go out!"),
        (
            "swipe",
            position(holding("2C 6C 9C"), "9S 9D 9H"),
            Play(("9C",)),
            "Four Nines together make a swipe, so you go again.",
        ),
        (
            "swoop",
            position(holding("2C 4C", down="- 9C 9D")),
            Flip(1),
            "The pile is empty, so this is a safe time to turn over a mystery card.",
        ),
        (
            "swoop",
            position(holding("2C 4C 8C XX"), "9S", rival=holding("AD")),
            Play(("XX",)),
            "Someone is nearly out, and this swoop card would cost you 50 points.",
        ),
        (
            "swoop",
            position(holding("8C KC"), "3S"),
            PickUp(),
            "None of your cards fits. Pick up the pile, and then you may lead anything.",
        ),
    ],
)
def test_a_hint_is_experts_move_with_its_reason(preset, round, move, reason):
    view = seat_view(PRESETS[preset], round, 0)
    assert hint(view) == (move, reason)
    assert choose(view, "expert") == move
