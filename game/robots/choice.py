"""A play set beside another move, with the facts that a hint's reason is made from."""

from msgspec import Struct

from game.engine.cards import Rank
from game.engine.moves import Flip, Move, Play
from game.engine.view import SeatView
from wording import Why

from .candidates import rank_and_count
from .counting import Count
from .prospects import Prospect, prospects


class Choice(Struct, frozen=True):
    """A play, and the move that it is preferred to."""

    view: SeatView
    count: Count
    play: Play
    rank: Rank
    played: int
    after: Prospect
    other: Move
    other_rank: Rank | None
    other_played: int
    other_after: Prospect | None
    """None if the other move turns a card, since its outcome is then unknown."""

    def why(self, code: str, **args: object) -> Why:
        """A reason that names the cards played."""
        return Why(code, {"rank": self.rank, "count": self.played, **args})

    @property
    def other_takes(self) -> bool:
        return self.other_after is not None and self.other_after.held_without_pile is not None

    @property
    def kept(self) -> list[Rank]:
        """The ranks still held after the play, without swipe cards or any that come from the pile."""
        held = self.after.held_without_pile or self.after.held
        return [rank for rank, cards in held.items() if cards and not self.view.options.swipes(rank)]

    @property
    def uncovers_more(self) -> bool:
        return len(self.play.table) > (len(self.other.table) if isinstance(self.other, Play) else 0)


def choice_of(view: SeatView, count: Count, play: Play, other: Move) -> Choice:
    other_rank, other_played = rank_and_count(view, other) if isinstance(other, Play) else (None, 0)
    other_after = None if isinstance(other, Flip) else prospects(view, count, other)[0][1]
    [(_, after)] = prospects(view, count, play)
    return Choice(
        view, count, play, *rank_and_count(view, play), after, other, other_rank, other_played, other_after
    )
