"""Deal of the week: whose deal it is, who has tried it, and who may see how they did."""

import secrets
from datetime import date, timedelta
from typing import NamedTuple

import msgspec
from django.db.models import Min, Prefetch
from django.utils import timezone

from game.engine.errors import BadOptions
from game.engine.options import Options, configure
from game.engine.round import shuffled_deal
from game.store import tables
from game.table.names import ROBOT_NAMES

from .models import KeptTable, Member, Try, WeeklyDeal
from .time_zone import now_at

ROUNDS = 3
PLAYERS = 4
SEAT = 0
WEEKS_SHOWN = 8


class Results(NamedTuple):
    deal: WeeklyDeal
    is_over: bool
    finished: list[Try]
    """Best first."""
    is_open_to_you: bool

    @property
    def winners(self) -> list[Try]:
        return [each for each in self.finished if each.total == self.finished[0].total]


def this_monday(table: KeptTable) -> date:
    today = now_at(table).date()
    return today - timedelta(days=today.weekday())


def this_weeks_try(member: Member) -> Try | None:
    # A change of zone can turn the table's week back, after the next one's deal was begun.
    return member.tries.select_related("deal").filter(deal__monday__gte=this_monday(member.table)).first()


def left_over(member: Member) -> list[Try]:
    """The member's unfinished tries from earlier weeks, latest first."""
    tries = member.tries.select_related("deal").filter(total=None, deal__monday__lt=this_monday(member.table))
    return list(tries.order_by("-deal__monday")[:WEEKS_SHOWN])


def begin(member: Member) -> Try:
    """Starts or resumes this week's try. The cards are shuffled at the week's first try."""
    if a_try := this_weeks_try(member):
        return a_try
    table, options = member.table, _options(member.table)
    deal, _ = table.weekly_deals.get_or_create(
        monday=this_monday(table),
        defaults={
            "options": {"preset": options.preset, **options.reported()},
            "robots": tables.CHANCE.sample(ROBOT_NAMES, PLAYERS - 1),
            "deals": ["".join(shuffled_deal(options, tables.CHANCE)) for _ in range(ROUNDS)],
        },
    )
    return Try.objects.get_or_create(deal=deal, member=member, defaults={"id": secrets.token_hex(16)})[0]


def options_of(deal: WeeklyDeal) -> Options:
    return msgspec.convert(deal.options, Options)


def _options(table: KeptTable) -> Options:
    theirs, changes = tables.load(table.code).options, {"players": PLAYERS, "rounds": ROUNDS}
    try:
        return configure(theirs, None, changes)
    except BadOptions:
        return configure(theirs, None, changes | {"decks": None})


def may_see_scores(deal: WeeklyDeal, member: Member) -> bool:
    return _is_open(deal, deal.tries.filter(member=member).first(), this_monday(deal.table))


def _is_open(deal: WeeklyDeal, own: Try | None, monday: date) -> bool:
    """Whether a member may see the scores: once they have finished, or can no longer begin.

    An extra day allows for a change of the table's zone.
    """
    if own:
        return own.total is not None
    return deal.monday < monday and deal.monday + timedelta(days=8) <= timezone.now().date()


def leaders(a_try: Try | None) -> list[Member]:
    """Who has the lowest total in this try's week, which its member may know once they have finished."""
    if a_try is None or a_try.total is None:
        return []
    best = a_try.deal.tries.aggregate(total=Min("total"))["total"]
    tries = a_try.deal.tries.filter(total=best).select_related("member__player__user").order_by("begun_at")
    return [each.member for each in tries]


def results(member: Member) -> list[Results]:
    """The latest weeks, latest first."""
    tries = Try.objects.select_related("member__player__user").order_by("total", "begun_at")
    deals = member.table.weekly_deals.order_by("-monday").prefetch_related(Prefetch("tries", tries))
    monday, weeks = this_monday(member.table), []
    for deal in deals[:WEEKS_SHOWN]:
        own = next((each for each in deal.tries.all() if each.member_id == member.pk), None)
        finished = [each for each in deal.tries.all() if each.total is not None]
        weeks.append(Results(deal, deal.monday < monday, finished, _is_open(deal, own, monday)))
    return weeks
