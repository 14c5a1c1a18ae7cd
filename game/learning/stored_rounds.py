"""Finished rounds as they are stored, and who may read them."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

import msgspec
from django.db.models import F, Q, QuerySet, Value

from accounts.identity import Identity
from game.engine.options import Options
from game.models import Appearance, PlayedGame, PlayedRound, Player, RoundResult
from game.players.who import within_reach
from game.social import social
from game.table.names import unique_name
from wording import Words

from .staging import Actor

SEARCHED_ROUNDS = 300


class Readable(NamedTuple):
    round: PlayedRound
    seat: int
    has_played: bool
    player: str | None = None
    """Who the reader was in it, if that is known."""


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
        """Who made a move. None if the round was stored by a release that did not record it."""
        return self.cast(moves_before)[seat] if self.actors[seat][0][0] <= moves_before else None

    def actor_for(self, player: str | None, seat: int) -> Actor:
        """How this player appears in the seat. They may have left it before the round's end."""
        actors = [actor._replace(is_covered=False) for _, actor in self.actors[seat]]
        return next((actor for actor in actors if actor.player == player), actors[-1])

    @property
    def holders(self) -> list[Actor]:
        return [seat[-1][1] for seat in self.actors]


def _played_by(reader: Identity) -> Iterator[QuerySet[Any]]:
    """Yields querysets of the rounds that the reader played, each row with `round`, `seat` and `who`.

    A round in play has no rows, so nobody can read it. Release 1.0.0 stored only accounts' results.
    """
    if reader.user_id:
        yield RoundResult.objects.filter(user=reader.user_id).annotate(who=Value(""))
    own = within_reach(reader, table="round__game__table", made="round__ended_at")
    yield Appearance.objects.filter(own).annotate(who=F("player"))


def rounds_for(reader: Identity, game_id: str) -> dict[int, Readable]:
    """The rounds of a game that the reader may read, by number."""
    played = {
        round: (seat, True, player)
        for rows in _played_by(reader)
        for round, seat, player in rows.filter(round__game=game_id).values_list("round", "seat", "who")
    }
    otherwise = social().viewpoint(reader, game_id)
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
        for row in rows.filter(round__game__kind=PlayedGame.Kind.LIVE)
        .order_by("-pk")
        .values_list("round", "seat", "round__game")[:SEARCHED_ROUNDS]
    ]
    latest: dict[str, Q] = {}
    for round, seat, game in sorted(played, reverse=True):
        latest.setdefault(game, Q(round=round, seat=seat))
    wanted = reduce(or_, list(latest.values())[:games], Q(pk__in=[]))
    return list(RoundResult.objects.filter(wanted).select_related("round").order_by("-round"))


def read(round: PlayedRound, words: Words) -> Record:
    options = msgspec.convert(round.options or round.game.options, Options)
    results = list(round.results.select_related("user").order_by("seat"))
    earlier = RoundResult.objects.filter(round__game=round.game_id, round__number__lt=round.number)
    totals = list(round.starts or [0] * options.players)
    for seat, points in earlier.values_list("seat", "points"):
        totals[seat] += points
    appearances = list(round.appearances.select_related("player__user").order_by("since", "pk"))
    names = _names([each.player for each in appearances if each.player], round.game.table, words)
    actors = [
        [(each.since, _actor(each, names)) for each in appearances if each.seat == result.seat]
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


def _names(players: list[Player], code: str, words: Words) -> dict[Player, str]:
    at_table = social().names_at(code, [player.player_id for player in players])
    names: dict[Player, str] = {}
    for player in dict.fromkeys(players):
        name = at_table.get(player.player_id, player.name)
        names[player] = unique_name(name, names.values()) if name else words.gettext("A former player")
    return names


def _actor(appearance: Appearance, names: dict[Player, str]) -> Actor:
    if (player := appearance.player) is None:
        return Actor(appearance.robot, is_robot=True)
    return Actor(names[player], player.design, False, player.pk, bool(player.user_id), appearance.by_robot)


def _unrecorded(result: RoundResult, words: Words) -> Actor:
    """Names a seat from release 1.0.0, which stored only accounts. Any other seat gets a number."""
    if result.user:
        return Actor(result.user.username, result.user.avatar, has_account=True)
    return Actor(words.gettext("Player %(number)s", number=result.seat + 1))
