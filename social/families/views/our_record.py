"""Our record: as pages, as JSON and as files."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from realtime import lanes
from realtime.attachments import attachment, written_attachment
from social.families import next_game, record, record_csv, record_xlsx, standings, time_zone, year_in_brief
from social.families.chart import chart
from social.families.current import CurrentMember
from social.families.models import KeptTable, Member
from social.families.standings import Standing

from .access import for_members, page
from .next_game import calendar_url

GAMES_A_PAGE = 12


class Row(NamedTuple):
    place: int
    member: Member
    standing: Standing
    climbed: int = 0


def members_by_id(table: KeptTable) -> dict[str, Member]:
    return table.members.select_related("player__user").order_by("since", "pk").in_bulk()


def rows_of(ranked: list[Standing], members: dict[str, Member]) -> list[Row]:
    places = standings.places(ranked)
    return [Row(places[each.member], members[each.member], each) for each in ranked if each.member in members]


def _number(text: str) -> int:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else 0


@require_safe
@for_members
def our_record(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    table = current.member.table
    counted, members = standings.standings_of(table), members_by_id(table)
    today = time_zone.now_at(table).date()
    years, asked = sorted(counted.years, reverse=True), request.GET.get("year", "")
    year = _number(asked) if _number(asked) in years else None if asked == "all" else next(iter(years), None)
    rows = rows_of(counted.years[year] if year else counted.all_time, members)
    games = (table.games.all() if current.organises else table.games.filter(is_struck=False)).order_by("-pk")
    games = games.filter(year=year) if year and asked else games
    games = games.filter(pk__lt=before) if (before := _number(request.GET.get("before", ""))) else games
    listed = list(games[: GAMES_A_PAGE + 1])
    known = [each.standing for each in rows]
    context = {
        "year": year,
        "asked": asked if asked == "all" or _number(asked) in years else "",
        "years": years,
        "rows": rows,
        "podium": [row for row in rows[:3] if row.standing.wins],
        "chart": chart(known, members, year, today) if year else None,
        "bests": {name: (members.get(best.member), best) for name, best in counted.bests.items()},
        "games": list(record.with_scores(table, listed[:GAMES_A_PAGE])),
        "older_than": listed[GAMES_A_PAGE - 1].pk if len(listed) > GAMES_A_PAGE else None,
        "is_first_page": not before,
    }
    return page(request, current, "record", context)


@require_safe
@for_members
def our_year(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    table = current.member.table
    years = standings.standings_of(table).years
    asked = _number(request.GET.get("year", ""))
    year = asked if asked in years else max(years, default=None)
    if year is None:
        return redirect("our_record", table.code)
    context = {
        "year": year,
        "years": sorted(years, reverse=True),
        "is_over": year < time_zone.now_at(table).year,
        "brief": year_in_brief.brief(table, year, years[year], members_by_id(table)),
    }
    return page(request, current, "year", context)


@for_members
def one_game(request: HttpRequest, current: CurrentMember, number: int) -> HttpResponse:
    table = current.member.table
    game = get_object_or_404(table.games, pk=number)
    if request.method == "POST" and current.organises:
        record.strike(game, "strike" in request.POST)
        return redirect("kept_game", game.table_id, game.pk)
    scored = next(record.with_scores(table, [game]))
    return page(
        request,
        current,
        "game",
        scored._asdict() | {"starts": scored.starts, "given": scored.for_missed_rounds},
    )


@require_safe
@for_members
def after_game(request: HttpRequest, current: CurrentMember, game_id: str) -> HttpResponse:
    """What a game did to its year's standings, for the table's results."""
    table = current.member.table
    game = get_object_or_404(table.games, key=game_id)
    before, after = (standings.count(table, game.year, before_game=game.pk + more) for more in (0, 1))
    was = standings.places(before.years.get(game.year, []))
    [(_, seats)] = record.with_scores(table, [game])
    scores = {each.member: each.won for each in sorted(seats, key=lambda each: each.won)}
    rows = [
        row._replace(climbed=was.get(row.member.pk, row.place) - row.place)
        for row in rows_of(after.years.get(game.year, []), members_by_id(table))
        if row.member.pk in scores or row.place <= 3
    ]
    winners = {member for member, won in scores.items() if won}
    context = {"game": game, "counts": after.games > before.games, "rows": rows, "winners": winners}
    return page(request, current, "after_game", context)


@lanes.SLOW.runs
@require_safe
@for_members
def as_csv(request: HttpRequest, current: CurrentMember) -> HttpResponseBase:
    table = current.member.table
    return attachment(record_csv.as_csv(table), f"{table.code}-record.csv", "text/csv; charset=utf-8")


@lanes.SLOW.runs
@require_safe
@for_members
def as_xlsx(request: HttpRequest, current: CurrentMember) -> HttpResponseBase:
    table = current.member.table
    name = f"{table.code} {gettext('Our record')}.xlsx"
    return written_attachment(lambda file: record_xlsx.write(table, file), name, record_xlsx.CONTENT_TYPE)


@require_safe
@for_members
def as_json(request: HttpRequest, current: CurrentMember) -> HttpResponse:
    table = current.member.table
    members, at = members_by_id(table), next_game.next_at(table)
    year = time_zone.now_at(table).year
    latest = table.games.filter(is_struck=False).order_by("-pk")[:GAMES_A_PAGE]
    return JsonResponse(
        {
            "name": table.name,
            "members": [
                {"id": each.player_id, "name": each.name, "organiser": each.is_organiser}
                | ({"token": each.token} if current.organises else {})
                for each in members.values()
                if each.is_current
            ],
            "standings": [
                {
                    "name": str(row.member),
                    "games": row.standing.games,
                    "wins": row.standing.wins,
                    "points_per_round": row.standing.points / row.standing.rounds,
                }
                for row in rows_of(standings.standings_of(table).years.get(year, []), members)
            ],
            "games": [
                {
                    "id": game.key,
                    "played": game.played_at,
                    "real_cards": game.real_cards,
                    "players": [{"name": str(s), "total": s.total, "won": s.won} for s in scores],
                }
                for game, scores in record.with_scores(table, latest)
            ],
            "next": at and at.isoformat(),
            "calendar": calendar_url(request, current.member),
        }
    )
