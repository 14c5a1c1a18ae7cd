"""The year's race: each leader's wins, month by month, as lines that end in their faces."""

from datetime import date
from math import ceil
from typing import NamedTuple

from .models import Member
from .standings import MONTHS, Standing

LINES = 5
MONTHS_NAMED = 4
TOP, BOTTOM = 16, 158
"""Heights are in pixels. Places across are percentages, so that text keeps its size at any width."""
FACE = 28


class Line(NamedTuple):
    member: Member
    wins: int
    points: str
    end_y: int
    face_y: int


class Chart(NamedTuple):
    lines: list[Line]
    grid: list[tuple[int, int]]
    """Each grid line's number of wins, and its y coordinate."""
    months: list[tuple[date, int]]


def chart(standings: list[Standing], members: dict[str, Member], year: int, today: date) -> Chart | None:
    leaders = [each for each in standings[:LINES] if each.wins]
    if not leaders:
        return None
    most, months = leaders[0].wins, today.month if year == today.year else MONTHS

    def x(month: float) -> int:
        return round(100 * month / months)

    def y(wins: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * wins / most)

    lines, face_y = [], TOP - FACE
    for place, each in enumerate(leaders):
        # Faces that would overlap are set one beneath the other, and all stay within the picture.
        face_y = min(max(y(each.wins), face_y + FACE), BOTTOM - FACE * (len(leaders) - 1 - place))
        points = [(x(month), y(sum(each.wins_by_month[:month]))) for month in range(months + 1)]
        drawn = " ".join(f"{across},{down}" for across, down in points)
        lines.append(Line(members[each.member], each.wins, drawn, y(each.wins), face_y))
    grid = [(wins, y(wins)) for wins in sorted({0, most // 2, most})]
    named = range(0, months, ceil(months / MONTHS_NAMED))
    return Chart(lines, grid, [(date(year, month + 1, 1), x(month + 0.5)) for month in named])
