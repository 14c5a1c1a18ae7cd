"""Move to another device: the link that carries a seat over."""

import hashlib
import secrets
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.urls import reverse

from game import qr
from game.links import shareable_url
from game.protocol.outgoing import MoveLinkMade
from game.table.commands import MakeMoveLink
from game.table.moving import LINK_SECONDS

from . import thinking
from .table import TableConsumer


def token_key(token: str) -> str:
    """Whoever can read the database still cannot follow the link."""
    return hashlib.sha256(token.encode()).hexdigest()[:24]


async def make(consumer: TableConsumer, socket_id: str) -> str:
    token = secrets.token_urlsafe(16)
    await consumer.apply(MakeMoveLink(socket_id, token_key(token)))
    return token


async def describe(scope: Any, code: str, token: str) -> MoveLinkMade:
    is_secure = dict(scope["headers"])[b"origin"].startswith(b"https:")
    request = ASGIRequest(scope | {"method": "GET", "scheme": "https" if is_secure else "http"}, BytesIO())
    # A browser sends no server what follows the #, so the token reaches no log and no link preview.
    url = f"{shareable_url(request, reverse('move', args=[code]))}#{token}"
    return MoveLinkMade(url, token, await thinking.as_a_favour(qr.data_url, url), LINK_SECONDS)
