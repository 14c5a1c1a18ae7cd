"""Says what is good about a move, in one line that a child can follow and that is true of the position."""

from game.engine.cards import HEIGHT, Rank, rank_name
from game.engine.moves import Flip, Move, Play
from game.engine.pile import fits
from game.engine.view import SeatView

from .candidates import rank_and_count
from .counting import Count
from .expert import is_certain_win
from .prospects import prospects

NEARLY_OUT = 4
SMALL_PILE = 3
PROBABLY = 0.6
LOW = HEIGHT["4"]


def reason_for(view: SeatView, move: Move) -> str:
    count = Count(view)
    if isinstance(move, Play):
        reason = _for_play(view, count, move)
    elif isinstance(move, Flip):
        reason = _for_flip(view, count, move)
    elif view.options.too_high == "pick_up_and_lead":
        reason = "None of your cards fits. Pick up the pile, and then you may lead anything."
    else:
        reason = "None of your cards fits, so pick up the pile."
    if view.options.preset == "swoop":
        return reason.replace("swipe", "swoop").replace("face-down card", "mystery card")
    return reason


def _for_flip(view: SeatView, count: Count, flip: Flip) -> str:
    if is_certain_win(view, count, flip):
        return "Turn over a face-down card. Whatever it is, you can go out!"
    if not view.pile:
        return "The pile is empty, so this is a safe time to turn over a face-down card."
    if view.pile[-1][0] == "K":
        return "Anything fits on a King, so this is a safe time to turn over a face-down card."
    if not count.held:
        return "You have only face-down cards left, so turn one over."
    if not _fitting(view, count):
        return "None of your other cards fits, so try your luck with a face-down card."
    if sum(count.chance(rank) for rank in count.unseen if fits(view.options, view.pile, rank)) >= PROBABLY:
        return f"Most cards fit on {_some(view.pile[-1][0], 1)}, so try a face-down card now."
    if len(view.pile) <= SMALL_PILE:
        return "The pile is small, so you risk little by turning over a face-down card."
    return "You must play your face-down cards to go out, so take a chance on one now."


def _for_play(view: SeatView, count: Count, play: Play) -> str:
    rank, played = rank_and_count(view, play)
    [(_, after)] = prospects(view, count, play)
    if not after.face_down and not any(after.held.values()):
        return f"Play your last {'card' if played == 1 else 'cards'} and go out!"
    if is_certain_win(view, count, play):
        return "This swipe gives you another go, and you can go out this turn!"
    if not fits(view.options, view.pile, rank):
        return _for_taking(view, count, rank, played, swipes=after.goes_again)
    if view.options.swipes(rank):
        return _for_swipe_card(view, count, rank, can_flip=after.can_flip)
    if after.goes_again:
        return f"Four {rank_name(rank, plural=True)} together make a swipe, so you go again."
    if view.flipped:
        matches = {1: "", 2: ", and get rid of its match too"}.get(played, ", and get rid of its matches too")
        return f"Play the {rank_name(rank)} that you turned over{matches}."
    if count.next_is_stuck(rank) >= PROBABLY:
        return f"The next player will find it hard to follow {_some(rank, 1)}."
    if any(view.own.down[slot] for slot in play.table):
        uncovered = "a face-down card" if len(play.table) == 1 else "face-down cards"
        return f"Play {_some(rank, played)} to uncover {uncovered}."
    return _for_shedding(view, count, rank, played)


def _for_swipe_card(view: SeatView, count: Count, rank: Rank, *, can_flip: bool) -> str:
    cost = view.options.penalty(rank)
    if view.flipped:
        return "You turned over a swipe card! Play it and go again."
    if _fewest_rival_cards(view) <= NEARLY_OUT:
        return f"Someone is nearly out, and this swipe card would cost you {cost} points."
    if all(map(view.options.swipes, _fitting(view, count))) and view.pile:
        return "Only a swipe card fits. It clears the pile, and you go again."
    if can_flip:
        return "After this swipe the pile is empty, so you can safely turn over a face-down card."
    return f"A swipe card gives you another go, and then it cannot cost you {cost} points."


def _for_taking(view: SeatView, count: Count, rank: Rank, played: int, *, swipes: bool) -> str:
    pile = "1 card" if len(view.pile) == 1 else f"{len(view.pile)} cards"
    if swipes:
        return f"You pick up {pile}, but your {rank_name(rank, plural=True)} make a swipe and you go again."
    if view.flipped:
        return f"The {rank_name(rank)} that you turned over is too high, so play it and pick up {pile}."
    if not _fitting(view, count):
        return f"None of your cards fits, so get rid of {_some(rank, played)} as you pick up {pile}."
    if any(count.held[card[0]] for card in view.pile):
        return f"Picking up {pile} gives you more of a kind, and you get rid of {_some(rank, played)}."
    return f"It is worth picking up {pile} to get rid of {_some(rank, played)}."


def _for_shedding(view: SeatView, count: Count, rank: Rank, played: int) -> str:
    cards = _some(rank, played)
    fitting = _fitting(view, count)
    ordinary = [other for other in fitting if not view.options.swipes(other)]
    if played < count.held[rank]:
        return f"Play {cards} now, and keep {_some(rank, count.held[rank] - played)} for later."
    if HEIGHT[rank] >= HEIGHT["T"]:
        return f"High cards are hard to play and cost 10 points each, so get rid of {cards} now."
    if played > 1:
        return f"You get rid of {cards} in one turn."
    if fitting == [rank]:
        return f"Of your cards, only the {rank_name(rank)} fits, so play it."
    if ordinary == [rank]:
        return f"Your {rank_name(rank)} fits, so you need not use a swipe card yet."
    if rank == max(ordinary, key=HEIGHT.__getitem__):
        return f"Play your {rank_name(rank)}, and save your lower cards for when you need them."
    if HEIGHT[rank] <= LOW:
        return "A low card leaves the next player fewer cards that fit."
    return f"Your {rank_name(rank)} is on its own, so play it while it fits."


def _fitting(view: SeatView, count: Count) -> list[Rank]:
    return [rank for rank in count.held if fits(view.options, view.pile, rank)]


def _fewest_rival_cards(view: SeatView) -> int:
    rivals = (holding for seat, holding in enumerate(view.holdings) if seat != view.seat)
    return min(rival.hand_count + sum(map(bool, rival.up + rival.down)) for rival in rivals)


def _some(rank: Rank, cards: int) -> str:
    if cards == 1:
        return f"{'an' if rank in 'A8' else 'a'} {rank_name(rank)}"
    number = {2: "two", 3: "three", 4: "four"}.get(cards, str(cards))
    return f"{number} {rank_name(rank, plural=True)}"
