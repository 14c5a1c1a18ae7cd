"""A player's Funtistics, as the pages and the JSON both give them."""

from babel.numbers import format_percent

from accounts.models import User
from game.engine import scoring
from game.models import Summary
from game.regions import reader_locale

Figures = dict[str, str | int | float | None]


def summary_of(user: User) -> Summary:
    """The account's Summary, or one of zeros if they have finished no round."""
    summary = Summary.objects.filter(user=user).first()
    summary = summary or Summary(standing=None, full_table_standing=None)
    summary.user = user
    return summary


def figures(summary: Summary) -> Figures:
    return {
        "name": summary.user.username,
        "games": summary.games,
        "wins": summary.wins,
        "win_rate": ratio(summary.wins, summary.games),
        "streak": summary.streak if summary.games else None,
        "best_streak": summary.best_streak if summary.games else None,
        "best_winning_score": summary.best_winning_score,
        "rounds": summary.rounds,
        "went_out": summary.went_out,
        "ten_swipes": summary.ten_swipes,
        "four_swipes": summary.four_swipes,
        "pick_ups": summary.pick_ups,
        "cards_picked_up": summary.cards_picked_up,
        "points_per_round": ratio(summary.points, summary.rounds),
        "full_tables": summary.full_tables,
        "full_table_wins": summary.full_table_wins,
    }


def ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def percent(part: int, whole: int) -> str:
    """Only a perfect record rounds to 100%, and only a winless one to 0%."""
    if not whole:
        return "–"
    rounded = scoring.divided(100 * part, whole)
    shown = min(max(rounded, 1), 99) if 0 < part < whole else rounded
    return format_percent(shown / 100, locale=reader_locale())
