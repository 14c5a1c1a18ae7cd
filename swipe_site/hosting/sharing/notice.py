"""What the host is told once the site is up."""

import sys
from io import StringIO
from textwrap import fill

import segno
from django.conf import settings

from game.ice import has_relay

from .running import Tunnel

PUBLIC_STUN = "stun:stun.cloudflare.com:3478 stun:stun.l.google.com:19302"

FAMILY_ONLY = (
    "It is family only: you open a table from your account, and the others join by its link. "
    "SWIPE_PRIVATE=off opens it to anyone."
)
OPEN_TO_ALL = (
    "Anyone who has the link can play and create an account. Without SWIPE_PRIVATE=off, it is family only."
)
STAYS = "The address stays the same at each start. The first time, it can take ten minutes to work."
CHANGES = (
    "The address changes at each start. Old links then stop working, everyone has to sign in again, and "
    "guests lose their names, avatars and seats, so finish a game before you stop."
)
STUN_IS_ON = (
    "Public STUN is on, so that video finds its way between homes: browsers on a call ask Cloudflare's and "
    "Google's STUN servers, which see their addresses but no video."
)
NO_RELAY = (
    "Some mobile and office networks need a relay for video, and there is none. Cards and chat work there "
    "all the same. docs/hosts/home-hosting.md says how to add one."
)
UNCONFIRMED = "The tunnel has not said that it is connected. If the link fails, this network may block it."
OPEN_IT = "Open this link yourself, and send it to the family:"
SEND_IT = "Open a table at this address, and send the table's link to the family:"
START_HERE = "Start here. This link makes your account, as the admin. It works once, so keep it to yourself:"
KEEP_OPEN = "Keep this window open and the computer awake. Ctrl-C takes the site off the internet."


def notice(tunnel: Tunnel, admin_path: str | None, *, is_private: bool) -> str:
    points = [
        FAMILY_ONLY if is_private else OPEN_TO_ALL,
        STAYS if tunnel.kind.keeps_its_address else CHANGES,
        "" if settings.SWIPE_STUN_URLS else STUN_IS_ON,
        "" if has_relay() else NO_RELAY,
        "" if tunnel.is_connected else UNCONFIRMED,
        KEEP_OPEN,
    ]
    link = f"{tunnel.address}/"
    lines = [
        f"\nSwipe is now on the internet, through {tunnel.kind.name}.",
        *(fill(point, 78, initial_indent="- ", subsequent_indent="  ") for point in points if point),
        f"\n{_qr_code(link)}",
        f"{SEND_IT if is_private else OPEN_IT}\n\n    {link}\n",
    ]
    if admin_path:
        lines.append(f"{fill(START_HERE, 78)}\n\n    {tunnel.address}{admin_path}\n")
    return "\n".join(lines)


def _qr_code(link: str) -> str:
    picture = StringIO()
    has_blocks = "utf" in (sys.stdout.encoding or "").lower()
    segno.make_qr(link).terminal(picture, border=2, compact=has_blocks)
    if not (has_blocks and sys.stdout.isatty()) or sys.platform == "win32":
        return picture.getvalue()
    # It is drawn for white on black, and many terminals are the other way round.
    return "".join(f"\033[97;40m{line}\033[0m\n" for line in picture.getvalue().splitlines())
