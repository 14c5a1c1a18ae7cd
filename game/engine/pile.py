"""What a pile allows."""

from .cards import HEIGHT, Cards, Rank
from .options import Options


def fits(options: Options, pile: Cards, rank: Rank) -> bool:
    return not pile or options.swipes(rank) or HEIGHT[rank] <= HEIGHT[pile[-1][0]]


def run_of(pile: Cards, rank: Rank) -> int:
    """How many cards of `rank` lie together on top."""
    run = 0
    for card in reversed(pile):
        if card[0] != rank:
            break
        run += 1
    return run
