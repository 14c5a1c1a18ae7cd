"""A kept table's record as a spreadsheet for people."""

from typing import IO
from zoneinfo import ZoneInfo

from django.utils.translation import gettext, pgettext
from xlsxwriter import Workbook

from game.translation import current_words

from . import record
from .models import KeptTable

CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# A spreadsheet shows this built-in format in the order that its user's country has.
_DATE_AND_TIME = 22
_OPTIONS = {
    "constant_memory": True,
    "remove_timezone": True,
    "strings_to_formulas": False,
    "strings_to_urls": False,
}


def write(table: KeptTable, file: IO[bytes]) -> None:
    """A row for each seat of each game, earliest first, and a column for each round."""
    games = table.games.filter(is_struck=False).order_by("pk")
    sheets = games.values_list("sheet", flat=True).iterator(record.GAMES_AT_ONCE)
    headings = _headings(rounds=max(map(len, sheets), default=0))
    words, zone, row = current_words(), ZoneInfo(table.zone), 0
    robot, member, visitor = gettext("Robot"), gettext("Member"), gettext("Visitor")
    with Workbook(file, _OPTIONS) as book:
        page = book.add_worksheet(gettext("Games"))
        # Left to itself, `write` takes a name such as {=1} for a formula.
        page.add_write_handler(str, type(page).write_string)
        page.freeze_panes(1, 3)
        page.set_column(0, len(headings) - 1, 14)
        page.set_column(6, 8, 26)
        page.set_column(0, 0, 18, book.add_format({"num_format": _DATE_AND_TIME, "align": "left"}))
        page.set_column(2, 2, 22)
        page.write_row(0, 0, headings, book.add_format({"bold": True}))
        listed = record.with_scores(table, games.iterator(record.GAMES_AT_ONCE))
        for number, scored in enumerate(listed, start=1):
            game = scored.game
            for score in scored.scores:
                row += 1
                kind = robot if score.is_robot else member if score.member else visitor
                who = [game.played_at.astimezone(zone), number, words.name(str(score)), kind]
                rounds = [points[score.seat] for points in game.sheet]
                result = [score.total, score.won, score.has_left, game.real_cards, scored.given(score)]
                page.write_row(row, 0, [*who, *result, *rounds])
        page.autofilter(0, 0, row, len(headings) - 1)


def _headings(rounds: int) -> list[str]:
    return [
        gettext("Date"),
        pgettext("one game in a record", "Game"),
        gettext("Name"),
        gettext("Played as"),
        gettext("Total"),
        pgettext("column", "Won"),
        gettext("Dropped out"),
        gettext("Real cards"),
        gettext("For missed rounds"),
        *(gettext("Round %(round)s") % {"round": number + 1} for number in range(rounds)),
    ]
