"""Finished rounds and games: stints and their browsers become appearances, and scores become results."""

import secrets
from collections import defaultdict
from itertools import islice
from typing import Any, NamedTuple

from .cast import Cast, browsers_in, design_in
from .tables import OldTable

GAMES_AT_ONCE = 400
FIGURES = ("rounds", "points", "outs", "worst_round", "biggest_pick_up")

_ADD_APPEARANCE = """
    INSERT INTO game_appearance (round_id, seat, since, player_id, robot, by_robot, held_at_end)
    VALUES (%s, %s, %s, %s, %s, %s, %s)
"""
_FILL_RESULT = f"""
    UPDATE game_gameresult
    SET player_id = %s, robot_name = %s, {", ".join(f"{name} = %s" for name in FIGURES)}
    WHERE id = %s
"""


class Seat(NamedTuple):
    """What a record or a live table says of a finished game's seat."""

    player: str | None
    """None for a robot, and for a visitor who is still to be found by name."""
    name: str
    figures: tuple[int, ...]


class History:
    def __init__(self, apps: Any, connection: Any, cast: Cast, tables: list[OldTable]) -> None:
        self.apps, self.connection, self.cast = apps, connection, cast
        self.table_of: dict[str, str] = {}
        self.seats: dict[tuple[str, int], Seat] = {}
        self.members_called: dict[tuple[str, str], str] = {}
        self.tries: dict[str, str] = {}
        for table in tables:
            self._read_table(table)

    def _rows(self, app: str, model: str) -> Any:
        return self.apps.get_model(app, model).objects

    def migrate(self) -> None:
        self._read_records()
        games = self._rows("game", "PlayedGame")
        ids = iter(list(games.filter(kind="live").order_by("pk").values_list("pk", flat=True)))
        while some := list(islice(ids, GAMES_AT_ONCE)):
            self._migrate_games(some)
        for game_id, code in self.table_of.items():
            games.filter(pk=game_id).update(
                table=code, kind="weekly_deal" if game_id in self.tries else "live"
            )

    def _read_table(self, table: OldTable) -> None:
        if game := table.stored["game"]:
            self.table_of[game["id"]] = table.code
            for person in table.people:
                if person["profile"].get("role", "visitor") != "visitor":
                    self.members_called[game["id"], person["name"]] = person["profile"]["player"]
        for game_id, entrants in table.stored.get("sitting_games", ()):
            self.table_of[game_id] = table.code
            for seat, (name, peer, _, _, is_robot, _, *figures) in enumerate(entrants):
                player = None if is_robot else table.player_for(peer, name)
                self.seats[game_id, seat] = Seat(player, name, tuple(figures))

    def _read_records(self) -> None:
        for try_id, member, code in self._rows("families", "Try").values_list("pk", "member", "deal__table"):
            self.tries[try_id], self.table_of[try_id] = self.cast.members[member].player, code
        for kept in self._rows("families", "KeptGame").prefetch_related("scores").iterator(GAMES_AT_ONCE):
            if kept.real_cards:
                kept.played_id = self._real_cards(kept)
            else:
                kept.played_id, self.table_of[kept.key] = kept.key, kept.table_id
                for score in kept.scores.all():
                    player = self.cast.members[score.member_id].player if score.member_id else None
                    figures = tuple(getattr(score, name) for name in FIGURES)
                    self.seats[kept.key, score.seat] = Seat(player, score.name, figures)
                    if player:
                        self.members_called[kept.key, score.name] = player
            kept.save(update_fields=["played"])

    def _real_cards(self, kept: Any) -> str:
        game_id = secrets.token_hex(16)
        self._rows("game", "PlayedGame").create(
            id=game_id, kind="real_cards", table=kept.table_id, options={}, ended_at=kept.played_at
        )
        results = self._rows("game", "GameResult")
        results.bulk_create(
            results.model(
                game_id=game_id,
                player_id=self.cast.members[score.member_id].player
                if score.member_id
                else self.cast.new(score.name),
                **{name: getattr(score, name) for name in ("seat", "total", "won", *FIGURES)},
            )
            for score in kept.scores.all()
        )
        return game_id

    def _migrate_games(self, games: list[str]) -> None:
        keys = defaultdict(list)
        for round, seat, key in self._of(games, "RoundBrowser").values_list("round", "seat", "key"):
            keys[round, seat].append(key)
        stints = list(
            self._of(games, "Stint")
            .order_by("round", "since", "pk")
            .values_list(
                "pk", "round", "seat", "since", "kind", "user", "name", "avatar", "by_robot", "round__game",
                "round__ended_at", named=True,
            )
        )  # fmt: skip
        holders = {(stint.round, stint.seat): stint for stint in stints}
        # Only a holder's browsers were noted. Anyone else is known by the name, within that game.
        called: dict[tuple[str, str], str] = {}
        players = {stint.pk: self._player(stint, keys[place], called) for place, stint in holders.items()}
        for place, stint in holders.items():
            if (player := players[stint.pk]) and (table := self.table_of.get(stint.round__game)):
                for browser in browsers_in(keys[place]):
                    self.cast.note_round_on(browser, player, table, stint.round__ended_at)
        rows = [
            (
                stint.round,
                stint.seat,
                stint.since,
                players[stint.pk] if stint.pk in players else self._player(stint, [], called),
                stint.name if stint.kind == "robot" else "",
                stint.by_robot,
                stint.pk in players,
            )
            for stint in stints
        ]
        points: dict[tuple[str, str | None], list[int]] = defaultdict(list)
        for round, seat, cost in self._of(games, "RoundResult").values_list("round", "seat", "points"):
            if holder := holders.get((round, seat)):
                points[holder.round__game, players[holder.pk]].append(cost)
        last = {(stint.round__game, stint.seat): (players[stint.pk], stint) for stint in holders.values()}
        results = self._rows("game", "GameResult").filter(game__in=games)
        filled = [self._result(result, last, points, called) for result in results]
        with self.connection.cursor() as cursor:
            cursor.executemany(_ADD_APPEARANCE, rows)
            cursor.executemany(_FILL_RESULT, filled)

    def _of(self, games: list[str], model: str) -> Any:
        return self._rows("game", model).filter(round__game__in=games)

    def _player(self, stint: Any, keys: list[str], called: dict[tuple[str, str], str]) -> str | None:
        cast, game, name = self.cast, stint.round__game, stint.name
        member = next((cast.members[key] for key in keys if key in cast.members), None)
        if member:
            self.table_of.setdefault(game, member.table)
        if stint.kind == "robot":
            return None
        if game in self.tries:
            return self.tries[game]
        if stint.kind == "account":
            return cast.account(stint.user) if stint.user else cast.once((game, stint.seat, ""))
        if member and member.role == "visitor" and member.name and not cast.has_account(member.player):
            # A former member's own browser may still look back at their rounds.
            for browser in browsers_in(keys):
                cast.give_pass(browser, member.player, stint.round__ended_at)
        if known := (member.player if member else self.members_called.get((game, name))):
            called[game, name] = known
        elif browsers := browsers_in(keys):
            called[game, name] = cast.guest(browsers, name, stint.avatar, stint.round__ended_at)
        return called.get((game, name)) or cast.once((game, name), name, design_in(stint.avatar))

    def _result(
        self,
        result: Any,
        last: dict[tuple[str, int], tuple[str | None, Any]],
        points: dict[tuple[str, str | None], list[int]],
        called: dict[tuple[str, str], str],
    ) -> tuple[Any, ...]:
        cast, game = self.cast, result.game_id
        seat, (holder, stint) = (
            self.seats.get((game, result.seat)),
            last.get((game, result.seat), (None, None)),
        )
        if result.robot:
            name = seat.name if seat else stint.name if stint and stint.kind == "robot" else ""
            return None, name, *(0,) * len(FIGURES), result.pk
        if seat and seat.player:
            player: str | None = seat.player
        elif result.user_id:
            player = cast.account(result.user_id)
        elif seat:
            player = called.get((game, seat.name)) or cast.once((game, seat.name), seat.name)
        else:
            player = holder if holder and not cast.has_account(holder) else None
        own = points.get((game, player), []) if player else []
        figures = seat.figures if seat else (len(own), sum(own), own.count(0), max(own, default=0), 0)
        return player, "", *figures, result.pk
