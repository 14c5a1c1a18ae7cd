"""Changes to a kept table's members. Call each inside `tables.row_lock`, with members read inside it too."""

from django.db.models import Exists, Max, OuterRef

from game.models import Appearance, GameResult, Pass, PlayedGame, Player
from game.players import changes, merging, passes
from game.players.who import profile_at
from game.store import tables
from game.table.commands import Describe, EndPasses, RenameKept
from game.table.errors import NotAllowed, RateLimited
from game.table.names import comparable_name, member_name
from game.table.people import PlayerId
from game.translation import current_words
from realtime.limits import Allowance

from . import standings
from .models import Answer, KeptTable, Member, Try, new_token

MOST_MEMBERS = 100
MOST_MEMBERS_EVER = 500
MOST_MERGES = 20
MOST_TABLES_ORGANISED = 20
NEW_MEMBERS = Allowance("new-members", 150, 3600)
KEEPINGS = Allowance("kept-tables", 30, 24 * 3600)


def by_name(table: KeptTable) -> list[Member]:
    """The members, with former ones whose names have not been erased."""
    everyone = table.members.exclude(name="").select_related("table", "player__user")
    return sorted(everyone, key=lambda each: current_words().sort_key(each.name))


def yet_to_open_their_link(table: KeptTable) -> set[str]:
    """The ids of the members whom no browser can be yet: they have no account and no pass."""
    held = Pass.objects.filter(player=OuterRef("player"), table__in=("", table.code), is_borrowed=False)
    return set(table.members.filter(~Exists(held), player__user=None).values_list("pk", flat=True))


def keep(code: str, name: str, user_id: int) -> KeptTable:
    """Creates a kept table. It counts towards its creator's limit even after they hand it on."""
    must_be_free_to_organise(user_id)
    if KeptTable.objects.filter(kept_by=user_id).count() >= MOST_TABLES_ORGANISED:
        raise NotAllowed("too_many_kept", most=MOST_TABLES_ORGANISED)
    if not KEEPINGS.take(user_id):
        raise RateLimited("keeping_too_fast")
    table, is_new = KeptTable.objects.get_or_create(code=code, defaults={"name": name, "kept_by_id": user_id})
    if not is_new:
        raise NotAllowed("kept_already")
    return table


def must_be_free_to_organise(user_id: int) -> None:
    if Member.objects.filter(player__user=user_id, is_organiser=True).count() >= MOST_TABLES_ORGANISED:
        raise NotAllowed("too_many_kept", most=MOST_TABLES_ORGANISED)


def _must_have_room(table: KeptTable) -> None:
    if table.members.filter(is_current=True).count() >= MOST_MEMBERS:
        raise NotAllowed("too_many_members", most=MOST_MEMBERS)
    if not NEW_MEMBERS.take(table.code):
        raise RateLimited("too_many_member_changes")
    if table.members.count() >= MOST_MEMBERS_EVER:
        played = Appearance.objects.filter(player=OuterRef("player"), round__game__table=table.code)
        scored = GameResult.objects.filter(player=OuterRef("player"), game__table=table.code)
        if not table.members.filter(~Exists(played), ~Exists(scored), is_current=False).delete()[0]:
            raise NotAllowed("too_many_former_members", most=MOST_MEMBERS_EVER)


def _name_must_be_free(table: KeptTable, name: str, player: Player) -> None:
    """Refuses a name that another member has. This also makes a second press of Add harmless."""
    others = table.members.filter(is_current=True).exclude(player=player)
    if comparable_name(name) in map(comparable_name, others.values_list("name", flat=True)):
        raise NotAllowed("member_name_taken", name=name)


def enrol(table: KeptTable, player: Player, name: str, *, is_organiser: bool = False) -> Member:
    """Makes a player a member. A former member gets their old membership back."""
    _name_must_be_free(table, name, player)
    _must_have_room(table)
    fields = {"name": name, "is_organiser": is_organiser, "is_current": True}
    standings.note_change(table.code)
    return table.members.update_or_create(player=player, defaults=fields)[0]


def add(table: KeptTable, name: str) -> Member:
    with tables.row_lock(table.code):
        return enrol(table, Player.objects.create(guest_name=name), member_name(name))


def rename(member: Member, name: str) -> None:
    _name_must_be_free(member.table, member_name(name), member.player)
    member.name = member_name(name)
    member.save(update_fields=["name"])
    _tell_table(member)


def set_organiser(member: Member, is_organiser: bool) -> bool:
    """Returns False, and changes nothing, if the member has no account or no organiser would be left."""
    if is_organiser and member.user_id and not member.is_organiser:
        must_be_free_to_organise(member.user_id)
    others = member.table.members.filter(is_organiser=True).exclude(pk=member.pk)
    if not (member.user_id if is_organiser else others.exists()):
        return False
    member.is_organiser = is_organiser
    member.save(update_fields=["is_organiser"])
    _tell_table(member)
    return True


def replace_link(member: Member) -> None:
    """Cuts off every browser but those that are signed in. The seat waits for the new link."""
    player, code = member.player, member.table_id
    _end_links(member)
    tables.change(code, EndPasses(player.player_id, passes.revoke_at_table(player, code)))
    if player.passes.filter(table="").exists():
        # The member becomes a new player, so that their first browser is still its guest, but only elsewhere.
        fresh = Player.objects.create(guest_name=member.name, guest_design=player.guest_design)
        merging.move(player, fresh, code, with_devices=False)


def replace_personal_links(player: PlayerId) -> None:
    """Ends a player's personal links at every table. Their calendars go on working."""
    for member in Member.objects.filter(player=player):
        Member.objects.filter(pk=member.pk).update(token=new_token())
        for merged in member.merged_links.all():
            member.merged_links.filter(pk=merged.pk).update(token=new_token())


def merge(member: Member, into: Member) -> Member:
    """The two become one, under the name of `into`. At most one of them may have an account."""
    if member.merged_links.count() + into.merged_links.count() >= MOST_MERGES:
        raise NotAllowed("too_many_merges", most=MOST_MERGES)
    if member.user_id:
        Member.objects.filter(pk=member.pk).update(name=into.name, is_current=True)
        member, into = into, member
    merging.move(member.player, into.player, into.table_id)
    return into


def move(code: str, old: str, new: str) -> bool:
    """The membership's part of `merging.move`. Says whether `old` was a current member."""
    both = {each.player_id: each for each in Member.objects.filter(table=code, player__in=(old, new))}
    member, into = both.get(old), both.get(new)
    standings.note_change(code)
    if member and into:
        _merge_memberships(member, into)
    elif member:
        Member.objects.filter(pk=member.pk).update(player=new)
    return bool(member and member.is_current)


def _merge_memberships(member: Member, into: Member) -> None:
    for each in member.tries.all():
        # The earlier try is kept, since the later one was made knowing the cards.
        into.tries.filter(deal=each.deal_id, begun_at__gt=each.begun_at).delete()
    Try.objects.filter(member=member).exclude(deal__in=into.tries.values("deal")).update(member=into)
    if not Answer.objects.filter(member=into).exists():
        Answer.objects.filter(member=member).update(member=into)
    member.merged_links.update(member=into)
    member.device_requests.update(member=into)
    member.sheet_seats.update(member=into)
    if member.is_current:
        into.merged_links.create(token=member.token, calendar_token=member.calendar_token)
        into.name = into.name if into.is_current else member.name
    into.is_current |= member.is_current
    into.is_organiser |= member.is_organiser
    into.left_after_game = max(into.left_after_game, member.left_after_game)
    Member.objects.filter(pk=member.pk).delete()
    into.save(update_fields=["name", "is_current", "is_organiser", "left_after_game"])


def heir_of(member: Member) -> Member | None:
    """Who organises once this member has gone: an organiser, or the longest-standing with an account."""
    others = member.table.members.filter(is_current=True, player__user__is_active=True).exclude(pk=member.pk)
    return others.order_by("-is_organiser", "since", "pk").first()


def ends_the_table(member: Member) -> bool:
    return member.is_organiser and heir_of(member) is None


def remove(member: Member, *, erase: bool) -> None:
    """Removes a member, or erases a current or former one. Their games stay in the record.

    Removing the last possible organiser deletes the kept table: see `ends_the_table`.
    """
    is_still_kept = step_down(member, erase=erase)
    if erase:
        changes.erase_at(member.player, member.table_id)
    elif is_still_kept:
        changes.send_out(member.player, member.table_id, "removed")


def step_down(member: Member, *, erase: bool) -> bool:
    """Ends the membership. False if the table went with it."""
    if ends_the_table(member):
        end_keeping(member.table)
        return False
    if member.is_organiser and (heir := heir_of(member)):
        heir.is_organiser = True
        heir.save(update_fields=["is_organiser"])
        _tell_table(heir)
    _end_links(member)
    Answer.objects.filter(member=member).delete()
    if member.is_current:
        member.left_after_game = member.table.games.aggregate(last=Max("pk", default=0))["last"]
    member.is_organiser, member.is_current, member.name = False, False, "" if erase else member.name
    member.save(update_fields=["is_organiser", "is_current", "name", "left_after_game"])
    return True


def rename_table(table: KeptTable, name: str) -> None:
    with tables.row_lock(table.code):
        table.name, table.next_changes = name, table.next_changes + 1
        table.save(update_fields=["name", "next_changes"])
        tables.change(table.code, RenameKept(name))


def end_keeping(table: KeptTable) -> None:
    """Deletes a kept table. Whoever came by a personal link keeps their seat for the sitting."""
    with tables.row_lock(table.code):
        code = table.code
        here = [person.player for person in tables.change(code, RenameKept(None)).people]
        Pass.objects.filter(table=code).exclude(player__in=here).delete()
        Pass.objects.filter(table=code).update(is_borrowed=True)
        for member in table.members.filter(player__in=here, player__user=None, is_current=True):
            if not member.player.passes.filter(table="").exists():
                Player.objects.filter(pk=member.player_id).update(guest_name=member.name)
        PlayedGame.objects.filter(table=code, kind=PlayedGame.Kind.REAL_CARDS).delete()
        table.delete()


def _tell_table(member: Member) -> None:
    tables.change(member.table_id, Describe(profile_at(member.player, member.table_id)))


def _end_links(member: Member) -> None:
    member.merged_links.all().delete()
    member.device_requests.all().delete()
    member.token, member.calendar_token = new_token(), new_token()
    member.save(update_fields=["token", "calendar_token"])
