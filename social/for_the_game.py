"""Answers what `game.social.Social` asks."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from accounts.identity import Identity
from game.models import Player
from game.social import Membership, Viewpoint
from game.table.errors import NotAllowed
from game.table.names import likeliest
from game.table.people import PlayerId
from game.table.state import Table
from game.table.step import Step

from .families import current, devices, members, record, time_zone, week
from .families.models import KeptGame, KeptTable, Member, Try
from .friends import invitations
from .friends.models import Contact


def memberships(players: Collection[PlayerId]) -> list[Membership]:
    rows = Member.objects.filter(player__in=players, is_current=True).order_by("since")
    fields = rows.values_list("player", "table", "table__name", "name", "is_organiser")
    return [Membership(PlayerId(player), *rest) for player, *rest in fields]  # type: ignore[arg-type]


def kept_tables_of(player: PlayerId) -> list[str]:
    return list(Member.objects.filter(player=player).values_list("table", flat=True))


def names_at(code: str, players: Collection[PlayerId]) -> dict[PlayerId, str]:
    rows = Member.objects.filter(table=code, player__in=players).values_list("player", "name")
    return {PlayerId(player): name for player, name in rows}


def member_called(code: str, name: str) -> PlayerId | None:
    players = dict(Member.objects.filter(table=code, is_current=True).values_list("name", "player"))
    meant = likeliest(name, players)
    return PlayerId(players[meant]) if meant else None


def member_with_link(code: str, token: str) -> PlayerId | None:
    return PlayerId(member.player_id) if (member := current.with_token(code, token)) else None


def replace_personal_links(player: PlayerId) -> None:
    members.replace_personal_links(player)


def rename_member(code: str, player: PlayerId, name: str) -> None:
    member = current.current_members().filter(table=code, player=player).first()
    if member is None:
        raise NotAllowed("no_such_member")
    members.rename(member, name)


def move_membership(code: str, old: PlayerId, new: PlayerId) -> bool:
    return members.move(code, old, new)


def leave_every_table(player: PlayerId, must_survive: Collection[str]) -> None:
    theirs = list(Member.objects.filter(player=player).select_related("table").order_by("table"))
    if any(each.table_id in must_survive and members.ends_the_table(each) for each in theirs):
        raise ValidationError(gettext("One of your tables has just changed. Read this page again first."))
    for member in theirs:
        members.step_down(member, erase=True)


def viewpoint(reader: Identity, game_id: str) -> Viewpoint | None:
    if a_try := Try.objects.filter(pk=game_id).select_related("deal__table").first():
        me = current.at_table(reader, a_try.deal.table_id)
        return Viewpoint(week.SEAT) if me and week.may_see_scores(a_try.deal, me.member) else None
    game = KeptGame.objects.filter(played=game_id).first()
    if game and (me := current.at_table(reader, game.table_id)):
        own = me.member.player.results.filter(game=game_id).values_list("seat", flat=True)
        return Viewpoint(own.first() or 0)
    return None


def blockers(user_id: int) -> list[PlayerId]:
    rows = Contact.objects.filter(other=user_id, blocked=True, owner__player__isnull=False)
    return [PlayerId(player) for player in rows.values_list("owner__player", flat=True)]


def store(before: Table, step: Step) -> None:
    live = step.table
    if ended := set(before.door.invited) - set(live.door.invited):
        invitations.take_down(live.code, ended)
    if live.kept is None:
        return
    if step.new_members or step.for_the_record:
        table = _kept_table(step)
        for person in step.new_members:
            player = Player.objects.get(pk=person.player)
            members.enrol(table, player, person.profile.name, is_organiser=person.profile.role == "organiser")
        for game_id in step.for_the_record:
            record.add_game(table, game_id)
    devices.follow(before, live)


def _kept_table(step: Step) -> KeptTable:
    live, organiser = step.table, step.kept_by
    if organiser and organiser in step.new_members:
        table = members.keep(live.code, live.kept or "", Player.objects.get(pk=organiser.player).user_id or 0)
        time_zone.take_from_browser(table, step.kept_in)
        return table
    return KeptTable.objects.get(code=live.code)
