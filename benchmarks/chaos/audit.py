"""Compares what the site says at the end with what the players wrote down."""

import csv
import re
import sys
from collections.abc import Iterator
from typing import Any

from . import count
from .ledger import Frame
from .tables import Table
from .weeks import Week


def _stored_moves(person: Any, game_id: str, round: int) -> list[Frame]:
    answer = person.get(f"/api/games/{game_id}/rounds/{round}/")
    if not answer.ok:
        print(f"{answer.url} answered {answer.status_code}, so its moves count as lost", file=sys.stderr)
        return []
    return list(answer.json()["moves"])


def _is_same(sent: Frame, stored: Frame) -> bool:
    return all(stored.get(name) == value for name, value in sent.items() if name != "move")


def moves_lost(table: Table) -> int:
    """Every move that was shown must be in its round's replay, in its place, and as it was sent."""
    ledger = table.ledger
    for game_id, rounds in ledger.games.items():
        for number, round in rounds.items():
            stored = dict(zip(round.moves, _stored_moves(table.host, game_id, number), strict=False))
            for move in round.moves:
                shown = {name: ledger.events[move][0][name] for name in ("type", "seat")}
                if not _is_same(shown | ledger.sent.get(move, {}), stored.get(move, {})):
                    ledger.lost.add(move)
    if ledger.lost:
        print(f"{table.code} lost the moves {sorted(ledger.lost)}", file=sys.stderr)
    return len(ledger.lost)


def week_moves_lost(week: Week) -> int:
    lost = week.lost
    for a_try in week.tries:
        if a_try.total is not None:
            for number in {round for round, _ in a_try.sent.values()}:
                sent = [move for round, move in a_try.sent.values() if round == number]
                stored = [move for move in _stored_moves(a_try.member, a_try.id, number) if move["seat"] == 0]
                lost += len(sent) - sum(map(_is_same, sent, stored))
    return lost


def _figures(table: Table) -> dict[str, Frame]:
    return {
        person.name: count.figures(table.ledger, seat, full_table=not table.has_robot)
        for seat, person in enumerate(table.people)
    }


def _by_name(rows: list[Frame]) -> dict[str, Frame]:
    return {row["name"]: {key: value for key, value in row.items() if key != "name"} for row in rows}


def comparisons(tables: list[Table], weeks: list[Week]) -> Iterator[tuple[str, object, object]]:
    """What is compared, our count of it, and the site's."""
    reader = tables[0].host
    accounts: dict[str, Frame] = {}
    for table in tables:
        figures = _figures(table)
        guest = table.people[1].name if table.has_guest else None
        accounts |= {name: ours for name, ours in figures.items() if name != guest}
        if table.is_kept:
            yield from _of_kept_table(table, figures)
    for name, ours in accounts.items():
        yield f"{name}'s Funtistics", {"name": name} | ours, reader.get(f"/api/players/{name}/").json()

    ranked, page = [], "/api/leaderboard/"
    while page:
        answer = reader.get(page).json()
        ranked += answer["players"]
        page = answer["next"]
    listed = {name: ours for name, ours in accounts.items() if ours["games"]}
    yield "the leaderboard's figures", listed, _by_name(ranked)
    records = sorted(((ours["wins"], ours["win_rate"]) for ours in listed.values()), reverse=True)
    yield "the leaderboard's order", records, [(row["wins"], row["win_rate"]) for row in ranked]

    for week in weeks:
        if finished := [a_try for a_try in week.tries if a_try.total is not None]:
            text = finished[0].member.get(f"{week.path}/week/").text
            scores = re.findall(r'class="total">(\d+)</b>\s*<a [^>]*?([0-9a-f]{32})', text)
            yield (
                f"{week.table.code}'s deal of the week",
                {a_try.id: a_try.total for a_try in finished},
                {try_id: int(total) for total, try_id in scores},
            )


def _of_kept_table(table: Table, figures: dict[str, Frame]) -> Iterator[tuple[str, object, object]]:
    yield (
        f"{table.code}'s standings",
        {name: count.standing(ours) for name, ours in figures.items() if ours["games"]},
        _by_name(table.host.get(f"/api/tables/{table.code}/").json()["standings"]),
    )
    _, *rows = csv.reader(table.host.get(f"/t/{table.code}/record.csv").text.splitlines())
    yield f"{table.code}'s rows of record", sum(count.seats_in_finished_games(table.ledger)), len(rows)
