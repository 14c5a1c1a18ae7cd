"""What a kept table does when the game or an account asks, or changes."""

from typing import Any

from allauth.account.signals import user_signed_up
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from accounts.avatars import avatar_url
from accounts.identity import Identity, identity_of
from accounts.models import User
from game import membership
from game.learning import records
from game.store.tables import keeping_changed
from game.table.errors import NotAllowed
from game.table.people import Person, is_member_key
from game.table.step import Step

from . import browsers, members, record, standings, week
from .models import KeptGame, KeptTable, Member, MemberBrowser, Score, Try


def _member_at(code: str, identity: Identity, token: str | None) -> membership.AsMember | None:
    came_by_link = bool(token and browsers.follow_link(identity, code, token))
    if (seen := browsers.at_table(identity, code)) is None:
        return None
    member = seen.member
    if seen.is_signed_in:
        return membership.AsMember(
            member.pk, identity.name, identity.avatar, identity.user_id, seen.organises, came_by_link
        )
    # A design on a shared tablet may be anyone's.
    if identity.design and not (identity.user_id or seen.others) and member.picture != identity.avatar:
        member.picture = avatar_url(member.name, identity.design)
        member.save(update_fields=["picture"])
    return membership.AsMember(member.pk, member.name, member.avatar, None, False, came_by_link)


membership.lookup = _member_at
membership.keys_of = lambda identity: [seen.member.pk for seen in browsers.at_tables(identity)]


def _seat_to_look_back_from(reader: Identity, game_id: str) -> records.Viewpoint | None:
    if a_try := Try.objects.filter(pk=game_id).select_related("deal__table").first():
        seen = browsers.at_table(reader, a_try.deal.table_id)
        if seen and week.may_see_scores(a_try.deal, seen.member):
            return records.Viewpoint(week.SEAT, has_played=a_try.member_id == seen.member.pk)
        return None
    for game in KeptGame.objects.filter(key=game_id, real_cards=False):
        if seen := browsers.at_table(reader, game.table_id):
            seat = game.scores.filter(member=seen.member).values_list("seat", flat=True).first()
            return records.Viewpoint(seat or 0)
    return None


records.other_readers.append(_seat_to_look_back_from)


@receiver(keeping_changed)
def _store(step: Step, **_: Any) -> None:
    live, organiser = step.table, step.kept_by
    if organiser and organiser in step.new_members:
        members.must_be_free_to_organise(organiser.user_id or 0)
        table, is_new = KeptTable.objects.get_or_create(code=live.code, defaults={"name": live.kept})
        if not is_new:
            raise NotAllowed("kept_already")
    else:
        table = KeptTable.objects.get(code=live.code)
        if organiser and not table.members.filter(user=organiser.user_id, is_organiser=True).exists():
            raise NotAllowed("not_organiser")
    for person in step.new_members:
        _enrol(table, person)
    for game in step.for_the_record:
        record.take_in(table, game, {person.peer: person.member for person in live.people if person.member})
    standings.recount(table)


def _enrol(table: KeptTable, person: Person) -> None:
    members.must_have_room(table)
    has_other_member = table.members.filter(user=person.user_id).exists()
    member = table.members.create(
        id=person.member,
        name=members.free_name(table, person.name),
        picture=person.avatar,
        user=None if has_other_member else User.objects.filter(pk=person.user_id or 0).first(),
        is_organiser=person.organises,
    )
    MemberBrowser.objects.bulk_create(
        MemberBrowser(member=member, key=device.browser, chosen_at=timezone.now())
        for device in person.devices
        if not is_member_key(device.browser) and (member.user_id is None or device.user_id != member.user_id)
    )
    Score.objects.filter(game__table=table, peer=person.peer, member=None).update(member=member)


@receiver(user_signed_up)
def _signed_up(request: HttpRequest, user: User, **_: Any) -> None:
    for seen in browsers.at_tables(identity_of(request.COOKIES, None)):
        members.give_account(seen.member, user.pk)


@receiver(pre_delete, sender=User)
def _account_deleted(instance: User, **_: Any) -> None:
    for member in Member.objects.filter(user=instance).select_related("table").order_by("table"):
        members.remove(member, erase=True)
    theirs = Score.objects.filter(user=instance)
    Member.objects.filter(scores__in=theirs, is_current=False).update(name="", picture="")
    theirs.update(name="")
