"""Checks a move against the rules, and applies it to a round.

`view.legal_moves` lists the moves that these checks accept, so the two must change together.
"""

from msgspec.structs import replace

from .cards import WILD_RANK, Cards, Rank, in_order, without
from .errors import IllegalMove, NotYourTurn
from .moves import Flip, Flipped, Move, MoveEvent, PickedUp, Play, Played, Swiped, WentOut
from .options import RUN_THAT_SWIPES, SLOTS, Options, TooHigh
from .pile import fits, run_of
from .round import Holding, Round, Slots

Outcome = tuple[Round, list[MoveEvent]]

LONGEST_ROUND = 1000
"""A round is stopped after this many moves."""


def apply(options: Options, round: Round, seat: int, move: Move) -> Outcome:
    """The round after `move`, and what happened. Raises NotYourTurn or IllegalMove."""
    if seat != round.turn:
        raise NotYourTurn("not_your_turn")
    round = replace(round, moves_made=round.moves_made + 1)
    if isinstance(move, Play):
        return _play(options, round, seat, move)
    if round.flipped:
        raise IllegalMove("turned_card_first")
    if isinstance(move, Flip):
        return _flip(options, round, seat, move.slot)
    return _pick_up(options, round, seat)


def stopped_if_too_long(round: Round) -> Round:
    """Ends a round that has reached LONGEST_ROUND, once any turned card has been played.

    This is separate from `apply`, which must still replay longer rounds that older releases stored.
    """
    return replace(round, turn=None) if round.moves_made >= LONGEST_ROUND and not round.flipped else round


def _play(options: Options, round: Round, seat: int, play: Play) -> Outcome:
    holding = round.holdings[seat]
    cards = _cards_named(round, holding, play)
    rank = cards[0][0]
    run = run_of(round.pile, rank) + len(cards)
    if options.four_limit and run > RUN_THAT_SWIPES:
        raise IllegalMove("run_too_long")
    too_high = not fits(options, round.pile, rank)
    # A turned card was judged by `flip_too_high` when it was turned, so `too_high` does not apply.
    if too_high and not round.flipped and options.too_high != "starts_pile":
        raise IllegalMove("too_high", rank=rank, top=round.pile[-1][0])

    events: list[MoveEvent] = [Played(seat, cards, play.table, run)]
    holding = Holding(
        without(holding.hand, play.hand),
        _emptied(holding.up, play.table),
        holding.down,
        without(holding.known, play.hand),
    )
    pile, cleared = round.pile, round.cleared
    if too_high:
        events.append(PickedUp(seat, len(pile)))
        holding, pile = _taking(holding, pile), ()
    pile += cards

    turn: int | None = _left_of(round, seat)
    if options.swipes(rank) or run >= RUN_THAT_SWIPES:
        events.append(_swiped(options, seat, rank, len(pile)))
        pile, cleared, turn = (), cleared + pile, seat
    out = None
    if not holding.cards:
        events.append(WentOut(seat))
        out, turn = seat, None
    return Round(_with(round, seat, holding), turn, pile, cleared, None, out, round.moves_made), events


def _cards_named(round: Round, holding: Holding, play: Play) -> Cards:
    if any(play.hand.count(card) > holding.hand.count(card) for card in set(play.hand)):
        raise IllegalMove("not_held")
    face_up = [holding.up[slot] for slot in set(play.table) if 0 <= slot < SLOTS]
    if len(face_up) != len(play.table) or None in face_up:
        raise IllegalMove("no_face_up_card")
    cards = tuple(filter(None, (round.flipped, *play.hand, *(holding.up[slot] for slot in play.table))))
    if not cards:
        raise IllegalMove("no_cards")
    if any(card[0] != cards[0][0] for card in cards):
        raise IllegalMove("only_matches" if round.flipped else "mixed_ranks")
    return cards


def _swiped(options: Options, seat: int, rank: Rank, count: int) -> Swiped:
    if rank == WILD_RANK:
        return Swiped(seat, count, "wild")
    return Swiped(seat, count, "ten" if options.swipes(rank) else "four")


def _flip(options: Options, round: Round, seat: int, slot: int) -> Outcome:
    holding = round.holdings[seat]
    card = holding.down[slot] if 0 <= slot < SLOTS else None
    if card is None:
        raise IllegalMove("no_face_down_card")
    if holding.up[slot]:
        raise IllegalMove("card_is_covered")
    holding = replace(holding, down=_emptied(holding.down, (slot,)))
    flipped = Flipped(seat, slot, card)
    if options.flip_too_high == "starts_pile" or fits(options, round.pile, card[0]):
        return replace(round, holdings=_with(round, seat, holding), flipped=card), [flipped]
    after = _pile_taken(round, seat, _taking(holding, (card,)), options.flip_too_high)
    return after, [flipped, PickedUp(seat, len(round.pile))]


def _pick_up(options: Options, round: Round, seat: int) -> Outcome:
    if options.too_high == "starts_pile":
        raise IllegalMove("no_pick_up_here")
    holding = round.holdings[seat]
    playable = (*holding.hand, *filter(None, holding.up))
    if not playable:
        raise IllegalMove("must_turn_over")
    if any(fits(options, round.pile, card[0]) for card in playable):
        raise IllegalMove("a_card_fits")
    return _pile_taken(round, seat, holding, options.too_high), [PickedUp(seat, len(round.pile))]


def _pile_taken(round: Round, seat: int, holding: Holding, rule: TooHigh) -> Round:
    turn = _left_of(round, seat) if rule == "pick_up_and_pass" else seat
    return replace(round, holdings=_with(round, seat, _taking(holding, round.pile)), pile=(), turn=turn)


def _taking(holding: Holding, cards: Cards) -> Holding:
    return replace(holding, hand=in_order(holding.hand + cards), known=in_order(holding.known + cards))


def _emptied(slots: Slots, taken: tuple[int, ...]) -> Slots:
    return tuple(None if slot in taken else card for slot, card in enumerate(slots)) if taken else slots


def _with(round: Round, seat: int, holding: Holding) -> tuple[Holding, ...]:
    return (*round.holdings[:seat], holding, *round.holdings[seat + 1 :])


def _left_of(round: Round, seat: int) -> int:
    return (seat + 1) % len(round.holdings)
