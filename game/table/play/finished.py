"""What is kept of finished rounds and games, and how a round is replayed from it."""

from collections.abc import Iterator

from msgspec import Struct

from game.engine.cards import Cards
from game.engine.errors import NotYourTurn
from game.engine.moves import Flip, Move, MoveEvent, PickUp, Play
from game.engine.options import Options
from game.engine.round import Round, deal
from game.engine.turn import apply, stopped_if_too_long
from game.table.people import PlayerId
from game.table.state import Appearance, Tally


class FinishedRound(Struct, frozen=True):
    """`points` and `tallies` are indexed by seat."""

    game_id: str
    options: Options
    number: int
    lead: int
    deal: str
    moves: str
    out: int | None
    points: tuple[int, ...]
    tallies: tuple[Tally, ...]
    appearances: tuple[Appearance, ...]
    """In the order of the moves. Each seat's last is whoever held it at the end."""
    starts: tuple[int, ...] | None = None
    """The total that each seat began on. None unless seats have been added since the first round."""


class SeatResult(Struct, frozen=True):
    """Whoever held a seat at a game's end."""

    player: PlayerId | None
    robot: str
    total: int
    won: bool
    own_rounds: tuple[int, ...]
    """The points of the rounds that they finished themselves. With none, the game does not count for them."""
    biggest_pick_up: int = 0


class FinishedGame(Struct, frozen=True):
    game_id: str
    full_table: bool
    seats: tuple[SeatResult, ...]


Finished = FinishedRound | FinishedGame


def write_move(move: Move) -> str:
    """`p9H9S/02` plays two hand cards with slots 0 and 2; `f1` turns slot 1; `u` picks up."""
    if isinstance(move, Play):
        return f"p{''.join(move.hand)}/{''.join(map(str, move.table))}"
    return f"f{move.slot}" if isinstance(move, Flip) else "u"


def each_move(
    options: Options, dealt: str, lead: int, moves: str
) -> Iterator[tuple[int, Move, list[MoveEvent], Round]]:
    """Each move of a recorded round: its seat, the move, what it did, and the position after it."""
    round = deal(options, _read_cards(dealt), lead)
    texts = moves.split()
    for made, text in enumerate(texts, 1):
        seat, move = round.turn, _read_move(text)
        if seat is None:
            raise NotYourTurn("not_your_turn")
        round, events = apply(options, round, seat, move)
        yield seat, move, events, stopped_if_too_long(round) if made == len(texts) else round


def replay(options: Options, dealt: str, lead: int, moves: str) -> Iterator[Round]:
    """Every position of a recorded round, from the deal on."""
    yield deal(options, _read_cards(dealt), lead)
    yield from (round for *_, round in each_move(options, dealt, lead, moves))


def _read_move(text: str) -> Move:
    if text[0] == "p":
        hand, slots = text[1:].split("/")
        return Play(_read_cards(hand), tuple(map(int, slots)))
    return Flip(int(text[1:])) if text[0] == "f" else PickUp()


def _read_cards(text: str) -> Cards:
    return tuple(text[at : at + 2] for at in range(0, len(text), 2))
