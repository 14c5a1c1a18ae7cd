"""Our year: the champion, the evenings played, and something that each member did best."""

from collections import Counter
from datetime import timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from . import standings
from .models import KeptTable, Member
from .standings import Standing

# A game that ends in the small hours belongs to the evening before.
DAY_BEGINS = timedelta(hours=5)
# The proudest comes first.
KINDS = ("wins", "streak", "average", "outs", "games", "pick_up")


class Feat(NamedTuple):
    member: Member
    kind: str
    figure: float
    is_unbeaten: bool
    """Whether no other member did better. Otherwise it is only this member's own best."""


class Brief(NamedTuple):
    champions: list[Member]
    wins: int
    games: int
    evenings: int
    feats: list[Feat]


def brief(table: KeptTable, year: int, ranked: list[Standing], members: dict[str, Member]) -> Brief:
    ranked = [each for each in ranked if each.member in members]
    figures: dict[str, dict[str, float]] = {
        each.member: dict.fromkeys(KINDS, 0)
        | {"wins": each.wins, "games": each.games, "average": each.points_per_round}
        for each in ranked
    }
    streaks: Counter[str] = Counter()
    games = set()
    for played in standings.games_that_count(table, year):
        for member in played.keys() & figures.keys():
            own, row = figures[member], played[member]
            streaks[member] = streaks[member] + 1 if row.won else 0
            own["streak"] = max(own["streak"], streaks[member])
            own["pick_up"] = max(own["pick_up"], row.biggest_pick_up)
            own["outs"] += row.outs
            games.add(row.game_id)
    ends = [at for pk, at in table.games.filter(year=year).values_list("pk", "played_at") if pk in games]
    champions = [each for each in ranked if each.wins and each.order == ranked[0].order]
    return Brief(
        [members[each.member] for each in champions],
        champions[0].wins if champions else 0,
        len(games),
        len({(at.astimezone(ZoneInfo(table.zone)) - DAY_BEGINS).date() for at in ends}),
        _feats(figures, members),
    )


def _feats(figures: dict[str, dict[str, float]], members: dict[str, Member]) -> list[Feat]:
    """Each gets the figure in which they stand highest, and among those one that few others were given."""

    def beaten_by(member: str, kind: str) -> int:
        sign = -1 if kind == "average" else 1
        return sum(sign * other[kind] > sign * figures[member][kind] for other in figures.values())

    places = {
        member: {kind: beaten_by(member, kind) for kind in KINDS if _is_worth_telling(kind, own[kind])}
        for member, own in figures.items()
    }
    # The picture's heading already tells of the champion's wins.
    given, feats = Counter({"wins": 1}), {}
    # Whoever leads in the fewest things chooses first.
    for member in sorted(places, key=lambda each: list(places[each].values()).count(0)):
        *_, kind = min(
            (place, given[each], KINDS.index(each), each) for each, place in places[member].items()
        )
        given[kind] += 1
        feats[member] = Feat(members[member], kind, figures[member][kind], places[member][kind] == 0)
    return [feats[member] for member in figures if members[member].name]


def _is_worth_telling(kind: str, figure: float) -> bool:
    return kind == "average" or figure >= (2 if kind == "streak" else 1)
