"""Turns a socket's `join` into the table's `Arrive`. Everything here blocks on the database."""

import hashlib
from typing import NamedTuple

from django.conf import settings

from accounts.family_only import may_open_tables
from accounts.identity import Identity
from game.protocol.incoming import Join
from game.social import social
from game.store import places, tables
from game.table.commands import Arrive
from game.table.door import visits
from game.table.errors import Dismissed, Nameless, NotAllowed, RateLimited
from game.table.names import TV_NAME, BadName, clean_name
from game.table.people import Connection, PlayerId
from game.table.state import Table
from realtime.limits import Allowance

from . import changes, merging, passes
from .who import BrowserPlayer, choices_at, device_of, pick, profile_of

NEW_TABLES = Allowance("new-tables", 60, 3600)
# Every first visit to a table counts, whether it exists or not, or refusals would reveal which codes do.
CODE_GUESSES = Allowance("code-guesses", 150, 600)


class Joining(NamedTuple):
    identity: Identity
    join: Join
    link: Connection
    address: str
    for_robots: bool = False


def follow_link(joining: Joining, table: Table) -> PlayerId:
    """Uses the token of a move link or a personal link. Returns the player that this browser may now be."""
    identity, join, token = joining.identity, joining.join, joining.join.token or ""
    if not join.watch and (player := passes.follow_move_link(identity, table, token, join.tab)):
        return player
    if table.kept is not None and (member := merging.follow_personal_link(identity, table.code, token)):
        return member.player_id
    _count_guess(joining.address, table)
    raise NotAllowed("link_spent")


def arrival(joining: Joining, stored: Table) -> Arrive:
    """Works out who is joining, and builds the table's command. Raises a Refusal."""
    identity, join = joining.identity, joining.join
    table, device = tables.with_deadlines_applied(stored), device_of(identity)
    # A seat may have expired while nobody was connected. Any borrowing of it ends now.
    places.end_borrowings(stored, table)
    # A TV never uses a borrowed seat's pass. It could stay after the borrowing ends, and then sit as that
    # player.
    choices = [each for each in choices_at(identity, table) if not (join.watch and each.reach == "sitting")]
    browser_player = _who_is_joining(joining, table, choices)
    if browser_player:
        _take_name_and_face(joining, browser_player, choices)
    else:
        browser_player = _new_guest(joining, table)
    is_new, is_visitor = browser_player not in choices, browser_player.membership is None
    others = {each.id for each in choices} - {browser_player.id}
    made = Arrive(
        link=joining.link,
        tab=join.tab,
        device=device,
        profile=profile_of(browser_player.player, browser_player.membership, is_new=is_new),
        is_signed_in=browser_player.is_signed_in,
        tv_name=(join.name or TV_NAME) if join.watch else None,
        resume=join.resume,
        ask=join.ask,
        for_robots=joining.for_robots,
        gives_up=PlayerId(join.instead_of) if join.instead_of in others and not join.resume else None,
        beside=PlayerId(join.beside) if join.beside in others and not join.watch else None,
        may_open=may_open_tables(identity) or not is_visitor,
        address=_hashed_address(joining.address) if settings.SWIPE_RATE_LIMITS else "",
        blocked_by=tuple(social().blockers(identity.user_id)) if identity.user_id else (),
        namesake=(
            social().member_called(table.code, browser_player.name)
            if table.kept is not None and is_visitor and not join.watch
            else None
        ),
    )
    if not visits.is_known(table, made):
        _count_guess(joining.address, stored)
    if is_new and not join.watch:
        passes.must_have_room_for_a_guest(identity, joining.address)
    elif not (is_new or join.resume or join.watch or made.beside or browser_player is choices[0]):
        passes.choose(identity, browser_player)
    return made


def _who_is_joining(joining: Joining, table: Table, choices: list[BrowserPlayer]) -> BrowserPlayer | None:
    identity, join = joining.identity, joining.join
    device, by_id = device_of(identity), {str(each.id): each for each in choices}
    # The page may have become another player since it joined, by a claim or a sign-in.
    on_page = visits.on_page(table, device, join.tab) if join.resume else None
    if on_page and on_page.player in by_id:
        return by_id[on_page.player]
    if join.watch:
        return by_id.get(join.player or "") or pick(identity, table, choices)
    if join.player in by_id:
        return by_id[join.player]
    if (
        join.resume
        and (on_page or join.player)
        and (farewell := visits.farewell_to_page(table, device, join.tab))
    ):
        raise Dismissed(farewell)
    if join.player is not None:
        raise NotAllowed("not_that_player")
    return pick(identity, table, choices, join.name or "")


def _take_name_and_face(
    joining: Joining, browser_player: BrowserPlayer, choices: list[BrowserPlayer]
) -> None:
    """A program that names no `player` renames its guest by joining under another name."""
    identity, join, guest = joining.identity, joining.join, browser_player.player
    if not browser_player.is_own_guest or join.watch:
        return
    name, design = guest.guest_name, guest.guest_design
    others = [each for each in choices if each is not browser_player]
    if join.name and not (
        join.player or browser_player.membership or any(each.answers_to(join.name) for each in others)
    ):
        name = join.name
    if identity.design and not (identity.user_id or others):
        design = identity.design
    if (name, design) != (guest.guest_name, guest.guest_design):
        changes.change_guest(guest, guest_name=name, guest_design=design)


def _new_guest(joining: Joining, table: Table) -> BrowserPlayer:
    identity, join = joining.identity, joining.join
    name = join.name or _name_in_cookie(identity) or (TV_NAME if join.watch else "")
    if not name and join.resume:
        farewell = visits.farewell_to_page(table, device_of(identity), join.tab)
        raise Dismissed(farewell or ("closed" if table.door.closed else "signed_out"))
    if not name:
        raise Nameless("no_name")
    return BrowserPlayer(passes.new_guest(identity, name), "everywhere")


def _name_in_cookie(identity: Identity) -> str:
    try:
        return "" if identity.user_id else clean_name(identity.name)
    except BadName:
        return ""


def _hashed_address(address: str) -> str:
    return hashlib.sha256(f"{settings.SECRET_KEY}{address}".encode()).hexdigest()[:8]


def _count_guess(address: str, table: Table) -> None:
    if not CODE_GUESSES.take(address):
        raise RateLimited("too_many_codes")
    if not table.version and not NEW_TABLES.take(address):
        raise RateLimited("too_many_new_tables")
