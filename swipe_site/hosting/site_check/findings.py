"""The checks that the server makes. The browser tries the socket and the relay: static/js/admin/."""

import logging
import shutil
import tempfile
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from django.conf import settings
from django.db import connection
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.timesince import timesince

from accounts import mail_rules, mail_server, mail_trial
from accounts.mail_failures import in_plain_words
from game.links import LOOPBACK
from realtime import outages
from swipe_site.hosting.backups import chores, latest, own
from swipe_site.hosting.sharing.tunnels import QUICK_DOMAIN
from swipe_site.settings.environment import DATA_DIR

logger = logging.getLogger(__name__)

Verdict = Literal["trying", "good", "look", "bad"]
VERDICTS: dict[Verdict, str] = {
    "trying": "Trying…",
    "good": "✓ Working",
    "look": "! Worth a look",
    "bad": "✕ Not working",
}
COPY_IS_OLD = timedelta(days=30)
LITTLE_DISK, NO_DISK = 1024**3, 100 * 1024**2


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    found: str
    step: str = ""
    asks: bool = False
    """Whether its row shows the button with which the admin answers."""


def address(request: HttpRequest) -> Finding:
    """Checks the address and proxy settings against how this request arrived."""
    url, told = settings.SWIPE_URL, settings.SWIPE_PROXY_COUNT
    hops = len([hop for hop in request.headers.get("X-Forwarded-For", "").split(",") if hop.strip()])
    host = request.get_host()
    is_here = not hops and split_domain_port(host)[0] in LOOPBACK
    if url and is_here and not url.endswith(f"//{host}"):
        return Finding(
            "look", f"You came by {host}, so {url} was not tried.", f"Open {url}/admin/ to try it."
        )
    if hops != told:
        return Finding(
            "look" if hops and told else "bad",
            f"Proxies or tunnels that this page came through: {hops}. Swipe was told of {told}, so it cannot "
            "tell visitors apart, and one person can use up everyone's limits.",
            f"Start Swipe with SWIPE_PROXY_COUNT={hops}, or make each proxy add to X-Forwarded-For.",
        )
    if not request.is_secure():
        cost = "Other devices get no camera or microphone, and their passwords travel in the clear."
        step = "For relatives elsewhere, start Swipe with “make share” or “swipe serve --share”."
        return Finding("look", f"http://{host} has no HTTPS. {cost}", step)
    if not url.startswith("https:"):
        cost = "Links in mail will be wrong, and cookies are not kept to HTTPS."
        step = f"Start Swipe with SWIPE_URL=https://{host}."
        return Finding("bad", f"You came by HTTPS, but Swipe was not told that address. {cost}", step)
    is_passing = url.endswith(QUICK_DOMAIN)
    step = "This address changes at each start. Tailscale gives one that stays." if is_passing else ""
    return Finding("good", f"This page came from {url} over HTTPS.", step)


def mail() -> Finding:
    """Checks the mail server without sending anything."""
    if not mail_server.has_mail_server():
        found = "No mail server is set, so nobody can be mailed a link for a forgotten password."
        return Finding("look", found, "Set one up, or make such links yourself under Accounts.")
    server = mail_server.saved_server()
    try:
        mail_trial.rehearse(server)
    except (OSError, ValueError) as error:
        logger.warning("Site check could not use the mail server: %r", error)
        return Finding("bad", "Mail cannot be sent.", in_plain_words(error))
    host = server.host if server else settings.EMAIL_HOST
    found = f"The mail server {host} agreed to take mail from {mail_server.sender_for(server)}."
    if not server and mail_rules.needs_a_sender(settings.EMAIL_HOST_USER, settings.SWIPE_EMAIL_FROM):
        return Finding(
            "look", found, "Set SWIPE_EMAIL_FROM to an address that this mail service may send from."
        )
    if mail_trial.is_unproven(server):
        return Finding("look", found, "Some services refuse a sender only later, so send a test mail.")
    return Finding("good", found)


def backup() -> Finding:
    """Reads the site's newest backup to its end."""
    if chores.failure:
        step = "Mend that, and restart Swipe or wait an hour. Meanwhile, download a backup."
        return Finding("bad", f"The daily backup failed. {chores.failure}", step)
    found = "The site makes its first backup within a minute."
    if newest := next(iter(own.newest_first()), None):
        if newest != next(own.sound(), None):
            own.make_due()
            step = "Swipe makes another within a minute. The disk may be failing, so download one too."
            return Finding("bad", f"The last backup, {newest.path}, is damaged.", step)
        found = f"The site backed itself up {_ago(newest.made_at)}, in {own.FOLDER}, and it reads back whole."
    copies = latest.read()
    found += (
        f" A copy last left this machine {_ago(copies.left_at)}."
        if copies.left_at
        else " No copy has left this machine, so a broken disk would take everything."
    )
    is_recent = copies.left_at and timezone.now() - copies.left_at < COPY_IS_OLD
    verdict: Verdict = "good" if is_recent else "look"
    if copies.made_at and copies.made_at != copies.left_at:
        step = f"A copy was made {_ago(copies.made_at)}. It counts once you say that you have it elsewhere."
        return Finding(verdict, found, step, asks=True)
    step = "Download one, and keep it somewhere private: it holds everyone's account."
    return Finding(verdict, found, "" if is_recent else step)


def _ago(when: datetime) -> str:
    return f"{timesince(when)} ago" if timezone.now() - when > timedelta(minutes=1) else "just now"


def disk() -> Finding:
    step = "Delete old backups or other files, or get a larger disk. With a full one, no move can be saved."
    try:
        with tempfile.TemporaryFile(dir=DATA_DIR, buffering=0) as file:
            file.write(bytes(4096))
    except OSError as error:
        return Finding("bad", f"Nothing can be written in {DATA_DIR}: {error.strerror}.", step)
    if outages.refuses_writes():
        return Finding("bad", "The database has just refused to store something.", step)
    free = shutil.disk_usage(DATA_DIR).free
    found = f"{filesizeformat(free)} is free in {DATA_DIR}."
    if connection.vendor == "postgresql":
        found += " PostgreSQL's own disk may be another."
    if free < LITTLE_DISK:
        return Finding("bad" if free < NO_DISK else "look", found, step)
    return Finding("good", found)
