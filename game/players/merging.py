"""Merges two players who turn out to be one person. Every kind of merge calls `move` for each table."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.identity import Identity
from game.models import Appearance, ChatLine, GameResult, PlayedGame, Player, RoundResult
from game.social import social
from game.store import summaries, tables
from game.table import commands
from game.table.errors import NotAllowed
from game.table.names import is_same_name
from game.table.people import DeviceId

from . import passes
from .who import BrowserPlayer, device_of, membership_at, profile_at, who


def move(old: Player, new: Player, code: str, *, with_devices: bool = True) -> None:
    """Gives `new` the seat, membership, rounds and chat that `old` has at this table, and nothing else."""
    _must_not_be_banned(new)
    with tables.row_lock(code):
        _move_rounds(old, new, code)
        was_member = social().move_membership(code, old.player_id, new.player_id)
        if was_member and with_devices:
            for held in old.passes.filter(table=""):
                held.pk, held.player, held.table = None, new, code
                held.save()
        old.passes.filter(table=code).update(player=new)
        ChatLine.objects.filter(table=code, player=old).update(player=new)
        tables.change(code, commands.Merge(old.player_id, profile_at(new, code)))
        passes.forget_unused(pk=old.pk)


def move_everything(old: Player, new: Player) -> None:
    codes = tables_of(old)
    with tables.row_lock(*codes):
        _move_rounds(old, new, None)
        for code in codes:
            move(old, new, code, with_devices=False)
        passes.forget_unused(pk=old.pk)


def tables_of(player: Player) -> list[str]:
    return sorted({*tables.where_known(player.player_id), *social().kept_tables_of(player.player_id)})


def _move_rounds(old: Player, new: Player, code: str | None) -> None:
    """With `code` None, moves the rounds of every table."""
    appearances, results = old.appearances.all(), old.results.all()
    if code is not None:
        appearances, results = appearances.filter(round__game__table=code), results.filter(game__table=code)
    if new.user_id and not old.user_id and (appearances.exists() or results.exists()):
        with summaries.adding_old_results(new.user_id):
            _credit_to_account(new.user_id, appearances, results)
    appearances.update(player=new)
    results.update(player=new)


def _credit_to_account(
    user_id: int, appearances: QuerySet[Appearance], results: QuerySet[GameResult]
) -> None:
    """Credits results to an account's Funtistics, except in rounds or games where it had its own seat."""
    held = appearances.filter(held_at_end=True, round__game__kind=PlayedGame.Kind.LIVE)
    is_held = Exists(held.filter(round=OuterRef("round"), seat=OuterRef("seat")))
    same_round = RoundResult.objects.filter(round=OuterRef("round"))
    RoundResult.objects.filter(
        is_held,
        ~Exists(same_round.filter(user=user_id)),
        ~Exists(same_round.filter(is_held, _has_fewer("points"))),
        round__in=held.values("round"),
        user=None,
    ).update(user=user_id)
    counted = GameResult.objects.filter(game=OuterRef("game"))
    a_better_seat = _has_fewer("total")
    results.filter(
        ~Exists(
            counted.filter(Q(user=user_id) | (Q(player=OuterRef("player"), rounds__gt=0) & a_better_seat))
        ),
        user=None,
        rounds__gt=0,
        game__kind=PlayedGame.Kind.LIVE,
    ).update(user=user_id)


def _has_fewer(field: str) -> Q:
    """After a merge a player may have had two seats at once. The better one counts."""
    return Q(**{f"{field}__lt": OuterRef(field)}) | Q(**{field: OuterRef(field)}, seat__lt=OuterRef("seat"))


def _must_not_be_banned(player: Player) -> None:
    if player.user and not player.user.is_active:
        raise NotAllowed("no_such_member")


def visitor_in_play(identity: Identity, code: str, member: Player) -> BrowserPlayer | None:
    """The browser's player, if they are seated as a visitor and could be this member."""
    table = tables.with_deadlines_applied(tables.load(code))
    browser_player = who(identity, table)
    if browser_player is None or browser_player.membership or browser_player.reach == "sitting":
        return None
    person, members_own = table.with_player(browser_player.id), table.with_player(member.player_id)
    if person is None or person.seat is None or (browser_player.is_signed_in and member.user_id):
        return None
    has_own_seat = members_own and members_own.seat is not None
    return (
        None
        if has_own_seat and not is_same_name(browser_player.name, profile_at(member, code).name)
        else browser_player
    )


def follow_personal_link(
    identity: Identity, code: str, token: str, *, keeps_seat: bool = True
) -> Player | None:
    """Makes the browser that member. A visitor who is playing on it stays in their seat, as the member."""
    with tables.row_lock(code):
        member = Player.objects.filter(pk=social().member_with_link(code, token) or "").first()
        if member is None or not identity.browser:
            return None
        browser_player = visitor_in_play(identity, code, member) if keeps_seat else None
        if browser_player and browser_player.is_signed_in:
            move(member, browser_player.player, code)
            return browser_player.player
        if browser_player:
            move(browser_player.player, member, code)
        passes.grant(device_of(identity), member, code, identity.user_id)
        return member


def recognise_knock(code: str, socket: str, peer: str, member_id: str) -> None:
    """Handles an organiser's "That's Lucía" at the live table. Raises a Refusal."""
    with tables.row_lock(code):
        newcomer = tables.load(code).with_peer(peer)
        member = Player.objects.filter(pk=member_id).first() if member_id.isalnum() else None
        if member is None or membership_at(member, code) is None:
            raise NotAllowed("no_such_member")
        tables.change(code, commands.Recognise(socket, peer, profile_at(member, code)))
        assert newcomer, "the table refuses someone who has gone"
        _recognise(Player.objects.get(pk=newcomer.player), newcomer.device, member, code)


def recognise_request(code: str, newcomer: Player, device: DeviceId, member: Player) -> None:
    """Handles an organiser's "That's Lucía" on the kept table's home page. Raises a Refusal."""
    with tables.row_lock(code):
        person = tables.load(code).with_player(newcomer.player_id)
        if person and person.device == device:
            tables.change(code, commands.Recognise(None, person.peer, profile_at(member, code)))
        _recognise(newcomer, device, member, code)


def _recognise(newcomer: Player, device: DeviceId, member: Player, code: str) -> None:
    """Lets the device be the member. A guest's games move to the member, but an account keeps its own."""
    _must_not_be_banned(member)
    passes.grant(device, member, code, newcomer.user_id)
    if not newcomer.user_id and membership_at(newcomer, code) is None:
        move(newcomer, member, code)
