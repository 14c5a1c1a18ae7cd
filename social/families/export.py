"""A player's kept tables, for "Download my data". Other members' names and all links are left out."""

from django.db.models import F

from accounts import export
from accounts.models import User

from . import unfinished
from .models import Answer, Member


@export.section("tables")
def tables(user: User) -> object:
    return [
        {
            "code": member.table.code,
            "table": member.table.name,
            "name": member.name,
            "organiser": member.is_organiser,
            "since": member.since,
            "answer": Answer.objects.filter(member=member).values("game_at", "is_in").first(),
            "games": member.player.results.filter(game__kept__table=member.table)
            .annotate(played=F("game__kept__played_at"))
            .order_by("game__kept")
            .values("played", "total", "won"),
            "deals_of_the_week": [
                {"week": each.deal.monday, "total": each.total}
                for each in member.tries.select_related("deal").order_by("begun_at")
            ],
            "unfinished_score_sheets": [
                {
                    "saved": each.sheet.saved_at,
                    "rounds": [
                        row[each.seat]
                        for row in unfinished.sheet_of(each.sheet).entries
                        if each.seat < len(row)
                    ],
                }
                for each in member.sheet_seats.select_related("sheet").order_by("sheet")
            ],
        }
        for member in Member.objects.filter(player__user=user, is_current=True)
        .select_related("table")
        .order_by("since")
    ]
