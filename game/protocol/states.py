"""The `state` message. This is the one place where a table's cards are chosen for sending."""

from functools import lru_cache

import msgspec

from accounts.avatars import TV_AVATAR_URL, avatar_url, robot_avatar_url
from game.engine.cards import Rank
from game.engine.options import Options
from game.engine.pile import run_of
from game.engine.round import Holding, Round, Slots
from game.engine.view import legal_moves
from game.robots import Level
from game.table import deadlines
from game.table.names import unique_name
from game.table.people import Moment, Person
from game.table.play import appearances, feats, rounds
from game.table.play.house_rules import house_rules, in_force
from game.table.seating import claims, couples
from game.table.state import Appearance, CoverAfter, Event, Pace, Placing, Table
from wording import Words
from wording.catalogue import ENGLISH

from .outgoing import (
    CommonState,
    FeatTold,
    Knock,
    LastHere,
    LastPlacing,
    LegalMoves,
    OwnState,
    PlayedBy,
    Result,
    Seat,
    SeatClaim,
    Slot,
    TableOptions,
    Watcher,
)
from .permissions import Permissions
from .plans import plan

_NO_CARDS = Holding(())
_NO_ROUND = Round((), turn=None)
_encode = msgspec.json.Encoder().encode
_robot_avatar = lru_cache(64)(robot_avatar_url)
_avatar = lru_cache(8192)(avatar_url)


class States:
    """Builds each person's `state` for one version of a table. The shared part is encoded only once."""

    def __init__(self, table: Table, events: list[Event], now: float, build: str = "") -> None:
        self._table, self._turn = table, table.turn
        self._host = table.acting_host()
        self._permissions = Permissions(table, self._host, now)
        self._has_claims = any(person.claims for person in table.people)
        self._common = _encode(_common(table, self._host, events, now, build))[:-1] + b","

    def seen_by(self, person: Person, language: str = ENGLISH) -> msgspec.Raw:
        return msgspec.Raw(self._common + _encode(self._own(person, language))[1:])

    def _own(self, person: Person, language: str) -> OwnState:
        table, seat, hosts = self._table, person.seat, person is self._host
        claimed = table.with_peer(person.claims) if person.claims else None
        return OwnState(
            you=seat,
            peer=person.peer,
            player=None if person.is_tv else person.profile.player,
            hand=table.game.round.holdings[seat].hand if table.game and seat is not None else (),
            legal=_legal(table, language) if seat is not None and seat == self._turn else None,
            may=self._permissions.of(person),
            last_here=_last_here(table, person, person.last_here) if person.last_here else None,
            claimed=claimed.seat if claimed else None,
            knocks=[_knock(other) for other in table.people if other.knocking] if hosts else [],
            claims=_claims(table, person) if self._has_claims else [],
            in_force=() if table.game else in_force(table.options, language),
        )


def _last_here(table: Table, person: Person, then: Moment) -> LastHere | None:
    if person.away or person.seat is None:
        return None
    if table.game and then.game == table.game_number:
        return LastHere(then.move, then.rounds, game_ended=False)
    if then.was_in_game:
        return LastHere(then.move, 0, game_ended=True)
    return LastHere(then.move, 0, game_ended=False) if table.game else None


def _legal(table: Table, language: str) -> LegalMoves:
    legal, words = legal_moves(rounds.view_on_turn(table)), Words(language, table.options.preset)
    refusals = {rank: why.say(words) for rank, why in legal.refusals.items()}
    return LegalMoves(legal.plays, refusals, legal.flips, legal.pick_up)


def _claims(table: Table, reader: Person) -> list[SeatClaim]:
    return [
        SeatClaim(person.peer, person.name, absent.seat, absent.player if absent.is_member else None)
        for person in table.people
        if person.claims and person.link and claims.who_confirms(table, person) is reader
        if (absent := table.with_peer(person.claims)) and absent.seat is not None
    ]


def _common(table: Table, host: Person | None, events: list[Event], now: float, build: str) -> CommonState:
    game = table.game
    round = game.round if game else _NO_ROUND
    running = table.running_since if table.phase == "playing" else None
    options, swipe_ranks, has_house_rules = _options(
        table.options, table.robot_level, table.robot_pace, table.cover_after
    )
    absent_host = table.with_peer(table.host) if host and host.peer != table.host else None
    members = [p for p in table.people if p.is_member and not p.knocking]
    return CommonState(
        version=table.version,
        code=table.code,
        build=build,
        phase=table.phase,
        preset=table.options.preset,
        deck_choice=table.options.decks,
        options=options,
        house_rules=has_house_rules,
        swipe_ranks=swipe_ranks,
        host=host.seat if host else None,
        stand_in_for=absent_host.seat if absent_host else None,
        game=table.game_number,
        game_id=game.id if game else None,
        round=game.round_number if game else 0,
        move=table.move,
        lead=game.lead if game else None,
        turn=table.turn,
        pile=round.pile,
        run=run_of(round.pile, round.pile[-1][0]) if round.pile else 0,
        cleared=len(round.cleared),
        flipped=round.flipped,
        seats=_seats(table),
        events=events,
        watchers=[_watcher(table, p) for p in table.people if p.seat is None and not p.knocking],
        locked=table.door.locked,
        sitting=table.door.chat_from,
        paused_by=appearances.name_of(table, table.paused_by) if table.paused_by else None,
        paused_by_erased=table.paused_by is not None and not appearances.face(table, table.paused_by),
        waiting=table.waiting,
        idle=None if running is None else _tenths(max(0.0, now - running)),
        deal_in=_tenths(deadlines.seconds_to_deal(table, now)) if table.phase == "round_over" else None,
        sheet=game.sheet if game else (),
        played_by=[_played_by(table, each, until) for until, each in appearances.earlier_holders(table)]
        if game
        else [],
        result=_result(round, game.sheet[-1]) if game and round.is_over else None,
        winners=rounds.winners(game) if game and table.phase == "game_over" else None,
        feats=_feats(table) if table.phase == "game_over" else [],
        last_game=[_last_placing(table, placing) for placing in table.last_game],
        kept=table.kept,
        members=[member.peer for member in members],
        organisers=[member.peer for member in members if member.organises],
        last_round=bool(game and game.last_round and table.in_game),
        plan=None if game else plan(table.options, len(table.seated()), table.robot_pace),
    )


@lru_cache(256)
def _options(
    options: Options, level: Level, pace: Pace, cover_after: CoverAfter
) -> tuple[TableOptions, tuple[Rank, ...], bool]:
    reported = options.reported() | {"robot_level": level, "robot_pace": pace, "cover_after": cover_after}
    return (
        TableOptions(**reported),
        tuple(rank for rank in "TX" if options.swipes(rank)),
        bool(house_rules(options)),
    )


def _tenths(seconds: float) -> float:
    return int(seconds * 10) / 10


def _result(round: Round, points: tuple[int, ...]) -> Result:
    return Result(round.out, [holding.cards for holding in round.holdings], points)


def _played_by(table: Table, holder: Appearance, until: int = 0) -> PlayedBy:
    if holder.player is None:
        return PlayedBy(holder.seat, until, holder.robot, _robot_avatar(holder.robot), None, False)
    if face := appearances.face(table, holder.player):
        return PlayedBy(holder.seat, until, face.name, _avatar(face.name, face.design), face.peer, False)
    name = appearances.FORMER_PLAYER
    return PlayedBy(holder.seat, until, name, _avatar(name), None, True)


def _last_placing(table: Table, placing: Placing) -> LastPlacing:
    who = _played_by(table, placing.holder)
    return LastPlacing(who.name, who.erased, placing.total, placing.won)


def _feats(table: Table) -> list[FeatTold]:
    told = []
    for kind, feat in feats.worth_telling(table.current_game):
        who, covered = _played_by(table, feat.by), feat.by.by_robot and feat.by.player is not None
        told.append(FeatTold(kind, feat.figure, who.name, who.avatar, who.erased, covered))
    return told


def _seats(table: Table) -> list[Seat]:
    players = table.options.players
    holdings = table.game.round.holdings if table.game else [_NO_CARDS] * players
    totals = table.game.totals if table.game else [0] * players
    people = {person.seat: person for person in table.people}
    seats: list[Seat] = []
    for at, holding in enumerate(holdings):
        cards = totals[at], len(holding.hand), _slots(holding.up, holding.down)
        if person := people.get(at):
            seat = Seat(*_face(person), "person", person.link is None, False, False, person.ready, *cards)
            if person.robot_plays != "no":
                seat.away, seat.covered = person.away, table.running_since is not None
                seat.lent = person.lent and person.link is not None
                seat.on_break = seat.lent and person.on_break
            if person.beside:
                seat.beside = _beside(table, person)
            seats.append(seat)
        elif name := table.robots.get(at):
            seats.append(
                Seat(name, None, 0, _robot_avatar(name), False, "robot", False, False, False, True, *cards)
            )
        elif table.game and (holder := appearances.holder(table, at, len(table.game.sheet))):
            # This player got up after the game ended, so the seat still shows their name and result.
            others = (p.name for p in table.people if p.player != holder.player or p.seat is not None)
            taken = [*table.robots.values(), *others, *(s.name for s in seats)]
            who = _played_by(table, holder)
            name, avatar = unique_name(who.name, taken), who.avatar
            seats.append(Seat(name, None, 0, avatar, False, "person", True, False, False, False, *cards))
        else:
            seats.append(Seat("", None, 0, None, False, "empty", False, False, False, False, *cards))
    if table.game and table.game.late:
        for at, seat in enumerate(seats):
            start = table.game.start_of(at)
            seat.start, seat.missed = start.total, start.missed
    return seats


def _beside(table: Table, person: Person) -> str | None:
    first = person.beside and couples.first_of(table, person)
    return first.peer if first else None


@lru_cache(8192)
def _slots(up: Slots, down: Slots) -> tuple[Slot, ...]:
    return tuple(map(Slot, up, map(bool, down)))


def _face(person: Person) -> tuple[str, str, int, str, bool]:
    if person.tv_name is not None:
        return person.name, person.peer, person.visit, TV_AVATAR_URL, False
    profile = person.profile
    return person.name, person.peer, person.visit, _avatar(profile.name, profile.design), profile.has_account


def _knock(person: Person) -> Knock:
    return Knock(*_face(person), not person.is_tv, member=person.namesake)


def _watcher(table: Table, person: Person) -> Watcher:
    return Watcher(
        *_face(person),
        wants_seat=not person.is_tv,
        sits_out=person.gave_up is not None,
        dealt_in=table.game is not None and person.peer in table.game.promised,
        beside=_beside(table, person),
    )
