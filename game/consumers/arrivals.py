"""Brings a socket to its table."""

import secrets
import time

from msgspec.structs import replace

from accounts.avatars import avatar_url
from accounts.family import may_open_tables
from accounts.identity import Identity
from accounts.models import User
from game.engine.errors import Refusal
from game.membership import AsMember, member_at
from game.protocol.incoming import Join
from game.store.tables import browser_key
from game.table import door, moving, visits
from game.table.commands import Arrive, HeardOfClosing
from game.table.errors import Dismissed, NotAllowed
from game.table.names import TV_NAME, BadName, clean_name, likeness
from game.table.people import Link
from game.table.state import Table
from realtime import database
from realtime.bus import PROCESS_ID
from realtime.limits import Allowance
from realtime.socket import JsonSocket

from .audience import Attendee, say_farewell
from .move_links import token_key
from .table import TableConsumer

SOCKETS_PER_TABLE = 60
NEW_TABLES = Allowance("new-tables", 60, 3600)
# Every first visit to a table counts, hit or miss, or the refusals would tell which codes exist.
CODE_GUESSES = Allowance("code-guesses", 150, 600)


class RateLimited(Refusal):
    code = "rate_limited"


class Nameless(Refusal):
    code = "bad_message"


async def arrive(socket: JsonSocket, socket_id: str, identity: Identity, code: str, join: Join) -> None:
    """Raises a Refusal, or Unavailable."""
    if not identity.browser:
        raise NotAllowed("no_cookies")
    arrival = await _arrival(socket_id, identity, join)
    consumer = TableConsumer.of(code)
    if consumer.callers + len(consumer.audience) >= SOCKETS_PER_TABLE:
        raise RateLimited("too_many_connecting")
    async with consumer.holding():
        await consumer.reload()
        table = consumer.table
        if table.kept is not None and (member := await database.run(member_at, code, identity, join.token)):
            arrival = as_member(arrival, member)
        known = visits.recognise(table, arrival) or visits.remembered(table, arrival)
        if not (known or arrival.name or arrival.token or arrival.resume):
            raise Nameless("no_name")
        if not (
            known or door.is_expected(table, arrival.keys) or moving.link_owner(table, arrival, time.time())
        ):
            await database.run(_count_guess, socket.address, consumer.table)
        opens_it = not table.version or (table.door.closed and not (arrival.resume or table.kept))
        if opens_it and not may_open_tables(identity):
            raise NotAllowed("family_only")
        await consumer.forget_deleted_chat()
        await consumer.drop_dead_processes()
        await consumer.repair()
        try:
            await consumer.apply(arrival)
        except Dismissed as dismissed:
            if dismissed.farewell == "closed":
                await consumer.apply(HeardOfClosing(arrival))
            await say_farewell(socket, dismissed.farewell)
            return
        attendee = Attendee(socket, replace(arrival, token=""))
        consumer.audience.add(attendee)
        await consumer.audience.show(consumer.table, [], only=attendee)


async def _arrival(socket_id: str, identity: Identity, join: Join) -> Arrive:
    guest = identity.user_id is None
    name = (join.name or (TV_NAME if join.watch else _remembered_name(identity))) if guest else identity.name
    return Arrive(
        link=Link(socket_id, PROCESS_ID),
        tab=join.tab or secrets.token_hex(6),
        browser=browser_key(identity.browser),
        user_id=identity.user_id,
        name=name,
        avatar=avatar_url(name, identity.design) if name or identity.design else "",
        name_has_account=guest and await database.run(_has_account, name),
        resume=join.resume,
        watch=join.watch,
        ask=join.ask,
        token="" if join.token is None else token_key(join.token),
    )


def as_member(arrival: Arrive, member: AsMember) -> Arrive:
    arrival = replace(arrival, browser=member.key, user_id=member.user_id)
    if member.came_by_link:
        arrival = replace(arrival, token="")
    if arrival.watch:
        return replace(arrival, name=TV_NAME) if member.user_id is None else arrival
    return replace(
        arrival, name=member.name, avatar=member.avatar, name_has_account=False, organises=member.organises
    )


def _remembered_name(identity: Identity) -> str:
    try:
        return clean_name(identity.name)
    except BadName:
        return ""


def _has_account(name: str) -> bool:
    return User.objects.named(likeness(name)).exists()


def _count_guess(address: str, table: Table) -> None:
    if not CODE_GUESSES.take(address):
        raise RateLimited("too_many_codes")
    if not table.version and not NEW_TABLES.take(address):
        raise RateLimited("too_many_new_tables")
