"""Plays a try at the deal of the week. Each move is stored, with the robots' answers, before it is shown."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from game import robots
from game.engine import scoring
from game.engine.moves import Move, MoveEvent
from game.engine.round import Round
from game.engine.turn import apply, stopped_if_too_long
from game.engine.view import seat_view
from game.learning.staging import Actor, Stage, View
from game.models import PlayedGame
from game.store import results, tables
from game.table.errors import Stale
from game.table.play.finished import FinishedRound, replay, write_move
from game.table.state import Appearance, Phase, Tally
from game.translation import current_words

from .models import Try
from .week import PLAYERS, ROUNDS, SEAT, options_of


class Play:
    def __init__(self, a_try: Try) -> None:
        self.a_try, self.deal = a_try, a_try.deal
        self.options = options_of(self.deal)
        self.rounds = [self._position(number, moves) for number, moves in enumerate(a_try.moves)]

    def _position(self, number: int, moves: str) -> Round:
        *_, last = replay(self.options, self.deal.deals[number], number % PLAYERS, moves)
        return last

    @cached_property
    def cast(self) -> list[Actor]:
        member = self.a_try.member
        return [
            Actor(member.name, member.player.design),
            *(Actor(name, is_robot=True) for name in self.deal.robots),
        ]

    @property
    def counter(self) -> int:
        """A number that rises with every deal and move, so that a stale request can be refused."""
        return sum(1 + round.moves_made for round in self.rounds)

    @property
    def sheet(self) -> tuple[tuple[int, ...], ...]:
        return tuple(
            tuple(scoring.points(self.options, holding.cards) for holding in round.holdings)
            for round in self.rounds
            if round.is_over
        )

    def view(self, events: Sequence[MoveEvent] = ()) -> View:
        number, sheet = len(self.rounds), self.sheet
        phase: Phase = "playing" if len(sheet) < number else "round_over" if number < ROUNDS else "game_over"
        stage = Stage(self.options, SEAT, current_words(self.options.preset), number, (number - 1) % PLAYERS)
        view = stage.view(self.rounds[-1], self.cast, self.counter, events, sheet, phase)
        return view | {"may": {"ready": phase == "round_over"}}

    def deal_next(self) -> Iterator[View]:
        self.rounds.append(self._position(len(self.rounds), ""))
        self.a_try.moves.append("")
        yield self.view() | {"events": [{"type": "deal", "round": len(self.rounds)}]}
        yield from self._robots_play()

    def move(self, action: Move) -> Iterator[View]:
        yield self._move(SEAT, action)
        yield from self._robots_play()

    def _robots_play(self) -> Iterator[View]:
        while (seat := self.rounds[-1].turn) not in (None, SEAT):
            assert seat is not None
            yield self._move(seat, robots.choose(seat_view(self.options, self.rounds[-1], seat), "standard"))

    def _move(self, seat: int, action: Move) -> View:
        round, events = apply(self.options, self.rounds[-1], seat, action)
        self.rounds[-1] = stopped_if_too_long(round)
        self.a_try.moves[-1] = f"{self.a_try.moves[-1]} {write_move(action)}".lstrip()
        return self.view(events)

    def store(self) -> None:
        if len(self.sheet) == ROUNDS:
            self.a_try.total = sum(points[SEAT] for points in self.sheet)
            for number in range(ROUNDS):
                results.record(self._finished(number), self.deal.table_id, PlayedGame.Kind.WEEKLY_DEAL)
        self.a_try.save(update_fields=["moves", "total"])

    def _finished(self, number: int) -> FinishedRound:
        robots = (
            Appearance(number + 1, 0, seat, None, name, True) for seat, name in enumerate(self.deal.robots, 1)
        )
        return FinishedRound(
            game_id=self.a_try.pk,
            options=self.options,
            number=number + 1,
            lead=number % PLAYERS,
            deal=self.deal.deals[number],
            moves=self.a_try.moves[number],
            out=self.rounds[number].out,
            points=self.sheet[number],
            tallies=(Tally(),) * PLAYERS,
            appearances=(Appearance(number + 1, 0, SEAT, self.a_try.member.player.player_id), *robots),
        )


def advance(code: str, try_id: str, counter: int, action: Move | None) -> list[View]:
    """Makes a move, or with None deals the next round. Raises a Refusal."""
    with tables.row_lock(code):
        a_try = Try.objects.filter(pk=try_id).first()
        if a_try is None:
            raise Stale("table_moved_on")
        play = Play(a_try)
        is_between_rounds = len(play.sheet) == len(play.rounds)
        if counter != play.counter or a_try.total is not None or is_between_rounds != (action is None):
            raise Stale("table_moved_on")
        views = list(play.deal_next() if action is None else play.move(action))
        play.store()
    return views
