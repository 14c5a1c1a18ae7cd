"""Finished rounds as they are stored, and who may read them."""

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

import msgspec
from django.db.models import Q, QuerySet

from accounts.avatars import avatar_url
from accounts.identity import Identity
from game.engine.options import Options
from game.membership import member_keys
from game.models import PlayedRound, RoundBrowser, RoundResult, Stint
from game.store.tables import browser_key
from game.wording import Words

from .staging import Actor

SEARCHED_ROUNDS = 300


class Viewpoint(NamedTuple):
    seat: int
    has_played: bool = False


other_readers: list[Callable[[Identity, str], Viewpoint | None]] = []
"""Apps add to this. Each says from where a reader may see all of a game's rounds, if at all."""


class Readable(NamedTuple):
    round: PlayedRound
    seat: int
    has_played: bool


class Record(NamedTuple):
    game_id: str
    number: int
    options: Options
    lead: int
    deal: str
    moves: str
    totals_before: tuple[int, ...]
    points: tuple[int, ...]
    actors: list[list[tuple[int, Actor]]]
    """For each seat: who played it from which move on."""

    def cast(self, moves_before: int) -> list[Actor]:
        return [
            next((actor for since, actor in reversed(seat) if since <= moves_before), seat[0][1])
            for seat in self.actors
        ]

    def mover(self, seat: int, moves_before: int) -> Actor | None:
        """None for a move made before anyone kept who made each."""
        return self.cast(moves_before)[seat] if self.actors[seat][0][0] <= moves_before else None

    def actor_for(self, reader: Identity, seat: int) -> Actor:
        """An account may have left the seat before the end. Any other reader held it then."""
        actors = [actor._replace(is_covered=False) for _, actor in self.actors[seat]]
        return next((a for a in actors if reader.user_id and a.user_id == reader.user_id), actors[-1])

    @property
    def holders(self) -> list[Actor]:
        return [seat[-1][1] for seat in self.actors]


def _played_by(reader: Identity) -> list[QuerySet[Any]]:
    """Who may read a round: rows that each name a `round` and the reader's `seat` in it.

    A round in play has no rows, so nobody can read one.
    """
    keys = [browser_key(reader.browser)] if reader.browser else []
    browser = [RoundBrowser.objects.filter(key=key) for key in keys + member_keys(reader)]
    if not reader.user_id:
        return [*browser]
    return [
        *browser,
        Stint.objects.filter(user=reader.user_id),
        RoundResult.objects.filter(user=reader.user_id),
    ]


def rounds_for(reader: Identity, game_id: str) -> dict[int, Readable]:
    """The rounds of a game that the reader may read, by number."""
    played = {
        round: Viewpoint(seat, has_played=True)
        for rows in _played_by(reader)
        for round, seat in rows.filter(round__game=game_id).values_list("round", "seat")
    }
    otherwise = next(filter(None, (grant(reader, game_id) for grant in other_readers)), None)
    return {
        round.number: Readable(round, *viewpoint)
        for round in PlayedRound.objects.filter(game=game_id).defer("deal", "moves").order_by("number")
        if (viewpoint := played.get(round.pk, otherwise))
    }


def latest_of_each_game(reader: Identity, games: int) -> list[RoundResult]:
    """For the reader's latest games, their seat's result in the last round that they may read."""
    played = [
        row
        for rows in _played_by(reader)
        for row in rows.order_by("-pk").values_list("round", "seat", "round__game")[:SEARCHED_ROUNDS]
    ]
    latest: dict[str, Q] = {}
    for round, seat, game in sorted(played, reverse=True):
        latest.setdefault(game, Q(round=round, seat=seat))
    wanted = reduce(or_, list(latest.values())[:games], Q(pk__in=[]))
    return list(RoundResult.objects.filter(wanted).select_related("round").order_by("-round"))


def read(round: PlayedRound, words: Words) -> Record:
    options = msgspec.convert(round.game.options, Options)
    results = list(round.results.select_related("user").order_by("seat"))
    earlier = RoundResult.objects.filter(round__game=round.game_id, round__number__lt=round.number)
    totals = [0] * options.players
    for seat, points in earlier.values_list("seat", "points"):
        totals[seat] += points
    stints = list(round.stints.select_related("user").order_by("since", "pk"))
    actors = [
        [(stint.since, _actor(stint, words)) for stint in stints if stint.seat == result.seat]
        or [(len(round.moves.split()), _unrecorded(result, words))]
        for result in results
    ]
    return Record(
        round.game_id,
        round.number,
        options,
        round.lead,
        round.deal,
        round.moves,
        tuple(totals),
        tuple(result.points for result in results),
        actors,
    )


def _actor(stint: Stint, words: Words) -> Actor:
    if stint.kind == Stint.Kind.ROBOT:
        return Actor(stint.name, is_robot=True)
    if stint.user:
        return Actor(stint.user.username, stint.user.avatar_url, False, stint.user.pk, stint.by_robot)
    if stint.kind == Stint.Kind.GUEST:
        return Actor(stint.name, stint.avatar, is_covered=stint.by_robot)
    return Actor(words.gettext("A former player"), avatar_url(""), is_covered=stint.by_robot)


def _unrecorded(result: RoundResult, words: Words) -> Actor:
    """Only accounts were kept then, so a guest, a robot and a deleted account cannot be told apart."""
    if result.user:
        return Actor(result.user.username, result.user.avatar_url, user_id=result.user.pk)
    return Actor(words.gettext("Player %(number)s", number=result.seat + 1))
