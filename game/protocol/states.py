"""The `state` message. This is the one place where a table's cards are chosen for sending."""

from typing import Any

import msgspec
from django.conf import settings

from accounts.avatars import avatar_url, robot_avatar_url
from game.engine.options import SLOTS
from game.engine.pile import run_of
from game.engine.round import Holding, Round
from game.engine.view import legal_moves
from game.table import deadlines, rounds
from game.table.state import Event, Person, Table
from game.wording import Words

Json = dict[str, Any]
_NO_CARDS = Holding(())
_NO_ROUND = Round((), turn=None)
_encode = msgspec.json.Encoder().encode


class States:
    """One version of a table, for each person. The part that all see is encoded once."""

    def __init__(self, table: Table, events: list[Event], now: float) -> None:
        self._table = table
        self._host = table.acting_host()
        self._shared = _encode(_shared(table, self._host, events, now))[:-1] + b","

    def seen_by(self, person: Person) -> msgspec.Raw:
        return msgspec.Raw(self._shared + _encode(self._own(person))[1:])

    def _own(self, person: Person) -> Json:
        table, seat = self._table, person.seat
        on_turn = seat is not None and seat == table.turn
        return {
            "you": seat,
            "peer": person.peer,
            "hand": table.game.round.holdings[seat].hand if table.game and seat is not None else (),
            "legal": _legal(table) if on_turn else None,
            "knocks": [_watcher(p) for p in table.people if p.knocking] if person is self._host else (),
        }


def _legal(table: Table) -> Json:
    legal, words = legal_moves(rounds.view_on_turn(table)), Words(preset=table.options.preset)
    refusals = {rank: why.say(words) for rank, why in legal.refusals.items()}
    return msgspec.structs.asdict(legal) | {"refusals": refusals, "why": legal.refusals}


def _shared(table: Table, host: Person | None, events: list[Event], now: float) -> Json:
    game, options = table.game, table.options
    round = game.round if game else _NO_ROUND
    running = table.running_since if table.phase == "playing" else None
    return {
        "type": "state",
        "version": table.version,
        "code": table.code,
        "build": settings.SWIPE_BUILD,
        "phase": table.phase,
        "preset": options.preset,
        "deck_choice": options.decks,
        "options": options.reported() | {"robot_level": table.robot_level, "robot_pace": table.robot_pace},
        "swipe_ranks": [rank for rank in "TX" if options.swipes(rank)],
        "host": host.seat if host else None,
        "game": table.game_number,
        "round": game.round_number if game else 0,
        "move": table.move,
        "lead": game.lead if game else None,
        "turn": table.turn,
        "pile": round.pile,
        "run": run_of(round.pile, round.pile[-1][0]) if round.pile else 0,
        "cleared": len(round.cleared),
        "flipped": round.flipped,
        "seats": _seats(table),
        "events": events,
        "watchers": [_watcher(p) for p in table.people if p.seat is None and not p.knocking],
        "locked": table.locked,
        "paused_by": table.paused_by,
        "waiting": table.waiting,
        "idle": None if running is None else _tenths(max(0.0, now - running)),
        "deal_in": _tenths(deadlines.seconds_to_deal(table, now)) if table.phase == "round_over" else None,
        "sheet": game.sheet if game else (),
        "result": _result(round, game.sheet[-1]) if game and round.out is not None else None,
        "winners": rounds.winners(game) if game and table.phase == "game_over" else None,
    }


def _tenths(seconds: float) -> float:
    return int(seconds * 10) / 10


def _result(round: Round, points: tuple[int, ...]) -> Json:
    return {"out": round.out, "left": [holding.cards for holding in round.holdings], "points": points}


def _seats(table: Table) -> list[Json]:
    players = table.options.players
    holdings = table.game.round.holdings if table.game else [_NO_CARDS] * players
    totals = table.game.totals if table.game else [0] * players
    people = {person.seat: person for person in table.people}
    seats = []
    for seat, holding in enumerate(holdings):
        sitter = _person(people[seat]) if seat in people else _robot_or_nobody(table.robots.get(seat))
        sitter["score"] = totals[seat]
        sitter["cards"] = len(holding.hand)
        sitter["table"] = [{"up": holding.up[s], "down": holding.down[s] is not None} for s in range(SLOTS)]
        seats.append(sitter)
    return seats


def _face(person: Person) -> Json:
    return {
        "name": person.name,
        "peer": person.peer,
        "visit": person.visit,
        "avatar": person.avatar or avatar_url(person.name),
        "account": person.user_id is not None,
    }


def _watcher(person: Person) -> Json:
    return _face(person) | {"wants_seat": not person.watch_only}


def _person(person: Person) -> Json:
    return _face(person) | {
        "kind": "person",
        "away": person.away,
        "covered": person.covered or person.lent,
        "lent": person.lent,
        "ready": person.ready,
    }


def _robot_or_nobody(name: str | None) -> Json:
    return {
        "name": name or "",
        "peer": None,
        "visit": 0,
        "avatar": robot_avatar_url(name) if name else None,
        "account": False,
        "kind": "robot" if name else "empty",
        "away": False,
        "covered": False,
        "lent": False,
        "ready": name is not None,
    }
