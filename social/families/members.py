"""Changes to a kept table's members. Each is one transaction, which the live table follows."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q

from game.models import RoundBrowser, SavedTable, Stint
from game.store import tables
from game.table.commands import MergeMembers, RenameKept, ReviseMember, SendMemberOut
from game.table.errors import NotAllowed
from game.table.names import as_guest, could_be_a_disguise, unique_name

from . import standings
from .models import Answer, KeptGame, KeptTable, Member, MemberBrowser, Score, Try, new_token

MOST_MEMBERS = 100
MOST_TABLES_ORGANISED = 20


@contextmanager
def holding(code: str) -> Iterator[None]:
    """Takes the live table's row, as a move does, so that changes to a record go one at a time."""
    with transaction.atomic():
        list(SavedTable.objects.select_for_update().filter(code=code).values_list("code"))
        yield


def must_have_room(table: KeptTable) -> None:
    if table.members.filter(is_current=True).count() >= MOST_MEMBERS:
        raise NotAllowed("too_many_members", most=MOST_MEMBERS)


def must_be_free_to_organise(user_id: int) -> None:
    if Member.objects.filter(user=user_id, is_organiser=True).count() >= MOST_TABLES_ORGANISED:
        raise NotAllowed("too_many_kept", most=MOST_TABLES_ORGANISED)


def free_name(table: KeptTable, wanted: str, but: Member | None = None) -> str:
    """The organiser vouches for a member, so only a name like a robot's is marked as a guest's."""
    name = wanted.removesuffix(as_guest(""))
    others = table.members.filter(is_current=True).exclude(pk=but.pk if but else "")
    return unique_name(
        as_guest(name) if could_be_a_disguise(name) else name, others.values_list("name", flat=True)
    )


def add(table: KeptTable, name: str) -> Member:
    with holding(table.code):
        must_have_room(table)
        return table.members.create(name=free_name(table, name))


def rename(member: Member, name: str) -> None:
    with holding(member.table_id):
        member.name = free_name(member.table, name, but=member)
        member.save(update_fields=["name"])
        _tell_table(member)


def set_organiser(member: Member, is_organiser: bool) -> bool:
    """False, with nothing changed, if the table would be left without one."""
    with holding(member.table_id):
        if is_organiser and member.user_id and not member.is_organiser:
            must_be_free_to_organise(member.user_id)
        if not (member.user_id if is_organiser else _other_organisers(member)):
            return False
        member.is_organiser = is_organiser
        member.save(update_fields=["is_organiser"])
        _tell_table(member)
        return True


def give_account(member: Member, user_id: int) -> None:
    """An organiser's powers never pass this way, since only a member with no account is given one."""
    with holding(member.table_id):
        if not Member.objects.filter(table=member.table_id, user=user_id).exists():
            Member.objects.filter(pk=member.pk, user=None).update(user=user_id)


def replace_link(member: Member) -> None:
    with holding(member.table_id):
        _forget_browsers(member)
        member.save(update_fields=["token", "calendar_token"])
        tables.change(member.table_id, SendMemberOut(member.pk, "new_link"))


def merge(member: Member, into: Member) -> None:
    """`into` keeps its name and link. At most one of the two may have an account."""
    with holding(into.table_id):
        member.scores.update(member=into)
        RoundBrowser.objects.filter(key=member.pk).update(key=into.pk)
        theirs = into.browsers.values("key")
        member.browsers.exclude(key__in=theirs).update(member=into)
        for each in member.tries.all():
            # The later try was made knowing the cards.
            into.tries.filter(deal=each.deal_id, begun_at__gt=each.begun_at).delete()
        member.tries.exclude(deal__in=into.tries.values("deal")).update(member=into)
        if not Answer.objects.filter(member=into).exists():
            Answer.objects.filter(member=member).update(member=into)
        tables.change(into.table_id, MergeMembers(member.pk, into.pk))
        member.delete()
        into.user_id = into.user_id or member.user_id
        into.is_organiser |= member.is_organiser
        into.save(update_fields=["user", "is_organiser"])
        _tell_table(into)
        standings.recount(into.table)


def heir_of(member: Member) -> Member | None:
    """Who organises once this member has gone: an organiser, or the longest-standing with an account."""
    others = member.table.members.filter(is_current=True, user__is_active=True).exclude(pk=member.pk)
    return others.order_by("-is_organiser", "since", "pk").first()


def ends_the_table(member: Member) -> bool:
    return member.is_organiser and heir_of(member) is None


def remove(member: Member, *, erase: bool) -> None:
    """Their games stay in the record. If `ends_the_table`, nothing does."""
    with holding(member.table_id):
        if ends_the_table(member):
            end_keeping(member.table)
            return
        if member.is_organiser and (heir := heir_of(member)):
            heir.is_organiser = True
            heir.save(update_fields=["is_organiser"])
            _tell_table(heir)
        tables.change(member.table_id, SendMemberOut(member.pk, "erased" if erase else "gone"))
        if erase:
            _erase_name(member)
        _forget_browsers(member)
        Answer.objects.filter(member=member).delete()
        member.user, member.is_organiser, member.is_current = None, False, False
        member.save()


def rename_table(table: KeptTable, name: str) -> None:
    with holding(table.code):
        table.name, table.next_changes = name, table.next_changes + 1
        table.save(update_fields=["name", "next_changes"])
        tables.change(table.code, RenameKept(name))


def end_keeping(table: KeptTable) -> None:
    with holding(table.code):
        latest_last = MemberBrowser.objects.filter(member__table=table).order_by("chosen_at", "pk")
        tables.change(table.code, RenameKept(None, dict(latest_last.values_list("key", "member"))))
        table.delete()


def _other_organisers(member: Member) -> bool:
    return member.table.members.filter(is_organiser=True).exclude(pk=member.pk).exists()


def _tell_table(member: Member) -> None:
    tables.change(member.table_id, ReviseMember(member.pk, member.name, member.is_organiser))


def _forget_browsers(member: Member) -> None:
    MemberBrowser.objects.filter(member=member).delete()
    member.token, member.calendar_token = new_token(), new_token()


def _erase_name(member: Member) -> None:
    names = {member.name, *member.scores.values_list("name", flat=True)}
    games = KeptGame.objects.filter(table=member.table_id).values("key")
    tries = Try.objects.filter(member=member).values("id")
    theirs = Q(kind=Stint.Kind.GUEST, name__in=names) | (Q(user=member.user_id) if member.user_id else Q())
    rounds = Q(round__game__in=games) | Q(round__game__in=tries)
    # A game that is unfinished, or was given up, is not in the record.
    rounds |= Q(round__in=RoundBrowser.objects.filter(key=member.pk).values("round"))
    if live := tables.load(member.table_id).game:
        rounds |= Q(round__game=live.id)
    stints = Stint.objects.filter(theirs, rounds)
    stints.update(kind=Stint.Kind.ACCOUNT, user=None, name="", avatar="")
    Score.objects.filter(member=member).update(name="", user=None)
    member.name = member.picture = ""
