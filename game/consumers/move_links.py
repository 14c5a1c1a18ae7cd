"""Makes the move link, which takes a seat to another browser."""

from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.urls import reverse

from game import qr
from game.links import shareable_url
from game.players import passes
from game.protocol.outgoing import MoveLinkMade
from game.table import guards
from realtime import database

from . import thinking
from .table import TableConsumer


async def make(consumer: TableConsumer, socket_id: str) -> str:
    while True:
        person = guards.admitted(consumer.table, socket_id)
        guards.seat_of(person)
        consumer.fail_fast()
        if token := await database.run(passes.make_move_link, consumer.table, person.player):
            return token
        await consumer.reload()


async def describe(scope: Any, code: str, token: str) -> MoveLinkMade:
    is_secure = dict(scope["headers"])[b"origin"].startswith(b"https:")
    request = ASGIRequest(scope | {"method": "GET", "scheme": "https" if is_secure else "http"}, BytesIO())
    # A browser sends no server what follows the #, so the token reaches no log and no link preview.
    url = f"{shareable_url(request, reverse('move', args=[code]))}#{token}"
    return MoveLinkMade(url, token, await thinking.run_in_thread(qr.data_url, url), passes.LINK_LASTS.seconds)
