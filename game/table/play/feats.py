"""A game's most remarkable moves, which its end tells of."""

from msgspec.structs import replace

from game.engine.moves import Flipped, MoveEvent, PickedUp, Swiped
from game.table.state import Feat, FeatKind, Game

from . import appearances

MOST_TOLD = 2
WORTH_TELLING: dict[FeatKind, int] = {"pick_up": 6, "swipe": 7, "swipes_in_a_row": 2}
"""The least figure that is a feat. Feats of different kinds are compared as multiples of these."""


def with_move(game: Game, seat: int, events: list[MoveEvent]) -> Game:
    """The game, with any record that this move broke. One that is only equalled stands."""
    in_a_row = game.swipes_in_a_row if isinstance(events[-1], Flipped) else 0
    figures: dict[FeatKind, int] = {}
    for event in events:
        if isinstance(event, PickedUp):
            figures["pick_up"] = event.count
        elif isinstance(event, Swiped):
            in_a_row = game.swipes_in_a_row + 1
            figures |= {"swipe": event.count, "swipes_in_a_row": in_a_row}
    mover = appearances.latest(game.appearances, seat, game.round_number)
    assert mover
    broken = {
        kind: Feat(figure, mover)
        for kind, figure in figures.items()
        if figure >= (game.feats[kind].figure + 1 if kind in game.feats else WORTH_TELLING[kind])
    }
    return replace(game, feats=game.feats | broken, swipes_in_a_row=0 if game.round.is_over else in_a_row)


def worth_telling(game: Game) -> list[tuple[FeatKind, Feat]]:
    """The most remarkable first. Nothing counts from a round that End game threw away."""
    finished = [(kind, feat) for kind, feat in game.feats.items() if feat.by.round <= len(game.sheet)]
    return sorted(finished, key=lambda each: -each[1].figure / WORTH_TELLING[each[0]])[:MOST_TOLD]
