"""The course of a game: deals, moves, the end of a round and the end of the game."""

from msgspec.structs import replace

from game.engine import scoring
from game.engine.errors import NotYourTurn
from game.engine.moves import Cut, Move, MoveEvent, PickedUp, Swiped
from game.engine.round import cut_for_lead, deal, shuffled_deal
from game.engine.turn import apply, stopped_if_too_long
from game.engine.view import SeatView, seat_view
from game.table import commands, guards
from game.table.answers import answers
from game.table.door import regulars
from game.table.errors import Stale
from game.table.people import Person
from game.table.seating import claims, latecomers
from game.table.state import Dealt, Game, Table, Tally
from game.table.step import Step

from . import appearances, feats
from .finished import FinishedGame, FinishedRound, SeatResult, write_move

SITTING_GAMES_KEPT = 20
NEXT_DEAL_SECONDS = 25


def start_game(step: Step) -> None:
    table = step.table
    lead, cut = cut_for_lead(table.options.players, step.chance)
    cards = shuffled_deal(table.options, step.chance)
    table.game_number += 1
    table.game = Game(
        id=f"{step.chance.getrandbits(128):032x}",
        round=deal(table.options, cards, lead),
        round_number=1,
        lead=lead,
        deal="".join(cards),
        robot_sat=bool(table.robots),
    )
    step.events.append(Cut(cut))
    regulars.note_start(step)
    _begin_round(step)


def deal_next_round(step: Step) -> None:
    latecomers.deal_in(step)
    table, game = step.table, step.table.current_game
    lead = scoring.next_lead(table.options, game.lead)
    cards = shuffled_deal(table.options, step.chance)
    table.game = replace(
        game,
        round=deal(table.options, cards, lead),
        round_number=game.round_number + 1,
        lead=lead,
        deal="".join(cards),
        moves="",
        appearances=appearances.holders_only(game.appearances),
        tallies={},
    )
    _begin_round(step)


def _begin_round(step: Step) -> None:
    table = step.table
    table.phase, table.running_since = "playing", step.now
    for person in table.people:
        person.ready = False
    step.events.append(Dealt(table.current_game.round_number))


def seat_to_move(table: Table, person: Person, move: int) -> int:
    """The checks that a move and a hint share, in the protocol's order."""
    seat = guards.seat_of(person)
    guards.must_be_running(table)
    guards.must_be_current(move, table.move)
    if seat != table.turn:
        raise NotYourTurn("not_your_turn")
    return seat


def view_on_turn(table: Table) -> SeatView:
    assert table.turn is not None
    return seat_view(table.options, table.current_game.round, table.turn)


def robot_is_on_turn(table: Table) -> bool:
    if table.phase != "playing" or table.running_since is None:
        return False
    person = table.in_seat(table.turn)
    return person is None or person.robot_plays != "no"


@answers(commands.PlayCards, commands.TurnOver, commands.TakePile)
def person_moves(
    step: Step, person: Person, request: commands.PlayCards | commands.TurnOver | commands.TakePile
) -> None:
    seat = seat_to_move(step.table, person, request.move)
    person.robot_plays, person.last_here = "no", None
    _move(step, seat, request.action, by=person)
    claims.note_move(step.table, person)


def robot_moves(step: Step, command: commands.RobotMove) -> None:
    table = step.table
    if (
        (command.game, command.move) != (table.game_number, table.move)
        or table.turn is None
        or not robot_is_on_turn(table)
    ):
        raise Stale("robot_turn_passed")
    _move(step, table.turn, command.action, by=None)


def _move(step: Step, seat: int, action: Move, by: Person | None) -> None:
    table, game = step.table, step.table.current_game
    round, events = apply(table.options, game.round, seat, action)
    round = stopped_if_too_long(round)
    tallies, biggest = game.tallies, game.biggest_pick_ups
    if by:
        tallies = tallies | {by.player: _tallied(tallies.get(by.player, Tally()), events)}
        for event in events:
            if isinstance(event, PickedUp) and event.count > biggest.get(by.player, 0):
                biggest = biggest | {by.player: event.count}
    game = replace(
        game,
        round=round,
        moves=f"{game.moves} {write_move(action)}".lstrip(),
        appearances=appearances.with_move(table, seat, by_robot=by is None),
        tallies=tallies,
        biggest_pick_ups=biggest,
    )
    table.game = feats.with_move(game, seat, events)
    table.move += 1
    table.running_since = step.now
    step.events += events
    if round.is_over:
        _finish_round(step)


def _tallied(tally: Tally, events: list[MoveEvent]) -> Tally:
    for event in events:
        if isinstance(event, PickedUp):
            tally = replace(
                tally, pick_ups=tally.pick_ups + 1, cards_picked_up=tally.cards_picked_up + event.count
            )
        elif isinstance(event, Swiped) and event.by == "four":
            tally = replace(tally, four_swipes=tally.four_swipes + 1)
        elif isinstance(event, Swiped):
            tally = replace(tally, ten_swipes=tally.ten_swipes + 1)
    return tally


def _finish_round(step: Step) -> None:
    table, game = step.table, step.table.current_game
    points = tuple(scoring.points(table.options, holding.cards) for holding in game.round.holdings)
    table.game = game = replace(
        game, sheet=(*game.sheet, points), appearances=appearances.with_round_end(table)
    )
    step.finished.append(
        FinishedRound(
            game_id=game.id,
            options=table.options,
            number=game.round_number,
            lead=game.lead,
            deal=game.deal,
            moves=game.moves,
            out=game.round.out,
            points=points,
            tallies=tuple(game.tallies.get(p.player, Tally()) if p else Tally() for p in _by_seat(table)),
            appearances=tuple(each for each in game.appearances if each.round == game.round_number),
            starts=tuple(game.start_of(seat).total for seat in range(len(points))) if game.late else None,
        )
    )
    if game.last_round or scoring.is_last_round(table.options, len(game.sheet), game.totals):
        _finish_game(step)
    else:
        table.phase, table.deal_after = "round_over", NEXT_DEAL_SECONDS


@answers(commands.Ready)
def ready(step: Step, person: Person, request: commands.Ready) -> None:
    guards.seat_of(person)
    guards.must_be_in(step.table, "round_over")
    guards.must_be_current(request.round, step.table.current_game.round_number)
    person.ready, person.robot_plays = True, "no"


@answers(commands.EndGame)
def end_game(step: Step, person: Person, request: commands.EndGame) -> None:
    guards.must_host(step.table, person)
    guards.must_be_in_game(step.table)
    guards.must_be_current(request.game, step.table.game_number)
    regulars.must_have_a_say_over_the_game(step.table, person)
    _finish_game(step)


@answers(commands.LastRound)
def call_last_round(step: Step, person: Person, request: commands.LastRound) -> None:
    table = step.table
    guards.must_host(table, person)
    guards.must_be_in_game(table)
    guards.must_be_current(request.game, table.game_number)
    regulars.must_have_a_say_over_the_game(table, person)
    table.game = replace(table.current_game, last_round=request.on)


def winners(game: Game) -> list[int]:
    return [seat for seat in scoring.winners(game.totals) if game.has_finished_a_round(seat)]


def _finish_game(step: Step) -> None:
    table, game = step.table, step.table.current_game
    table.phase = "game_over"
    stop_play(table)
    if game.sheet:
        table.sitting_games = (*table.sitting_games, game.id)[-SITTING_GAMES_KEPT:]
        seats = filter(game.has_finished_a_round, range(table.options.players))
        results = tuple(_seat_result(table, seat) for seat in seats)
        step.finished.append(FinishedGame(game.id, not game.robot_sat, results))


def _seat_result(table: Table, seat: int) -> SeatResult:
    game, person = table.current_game, table.in_seat(seat)
    total, won = game.totals[seat], seat in winners(game)
    if person is None:
        return SeatResult(None, table.robots[seat], total, won, ())
    by_round = (
        [
            points
            for at, points in enumerate(by_seat)
            if (holder := appearances.holder(table, at, number)) and holder.player == person.player
        ]
        for number, by_seat in enumerate(game.sheet, 1)
    )
    # After a merge they may have had two seats in a round. The better one counts.
    own = tuple(map(min, filter(None, by_round)))
    return SeatResult(person.player, "", total, won, own, game.biggest_pick_ups.get(person.player, 0))


def stop_play(table: Table) -> None:
    table.running_since, table.paused_by, table.waiting = None, None, False
    for person in table.people:
        person.ready, person.robot_plays = False, "no"


def _by_seat(table: Table) -> list[Person | None]:
    return [table.in_seat(seat) for seat in range(table.options.players)]
