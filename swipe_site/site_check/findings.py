"""The checks that the server makes. The browser tries the socket and the relay: static/js/admin/."""

import logging
import shutil
import tempfile
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.timesince import timesince

from accounts import mail_rules, mail_server
from accounts.mail_failures import in_plain_words
from game.links import LOOPBACK
from realtime import outages
from swipe_site.backups import archive, latest
from swipe_site.settings.environment import DATA_DIR
from swipe_site.sharing.tunnels import QUICK_DOMAIN

logger = logging.getLogger(__name__)

Verdict = Literal["trying", "good", "look", "bad"]
VERDICTS: dict[Verdict, str] = {
    "trying": "Trying…",
    "good": "✓ Working",
    "look": "! Worth a look",
    "bad": "✕ Not working",
}
BACKUP_IS_OLD = timedelta(days=7)
LITTLE_DISK, NO_DISK = 1024**3, 100 * 1024**2


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    found: str
    step: str = ""


def address(request: HttpRequest) -> Finding:
    """Judged by how this very request arrived."""
    own, told = settings.SWIPE_URL, settings.SWIPE_PROXY_COUNT
    hops = len([hop for hop in request.headers.get("X-Forwarded-For", "").split(",") if hop.strip()])
    host = request.get_host()
    is_here = not hops and split_domain_port(host)[0] in LOOPBACK
    if own and is_here and not own.endswith(f"//{host}"):
        return Finding(
            "look", f"You came by {host}, so {own} was not tried.", f"Open {own}/admin/ to try it."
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
    if not own.startswith("https:"):
        cost = "Links in mail will be wrong, and cookies are not kept to HTTPS."
        step = f"Start Swipe with SWIPE_URL=https://{host}."
        return Finding("bad", f"You came by HTTPS, but Swipe was not told that address. {cost}", step)
    is_passing = own.endswith(QUICK_DOMAIN)
    step = "This address changes at each start. Tailscale gives one that stays." if is_passing else ""
    return Finding("good", f"This page came from {own} over HTTPS.", step)


def mail() -> Finding:
    """Connects and signs in, and sends nothing."""
    if not mail_server.has_mail_server():
        found = "No mail server is set, so nobody can be mailed a link for a forgotten password."
        return Finding("look", found, "Set one up, or make such links yourself under Accounts.")
    server = mail_server.entered()
    link = mail_server.connection_to(server)
    try:
        link.open()
        link.close()
    except (OSError, ValueError) as error:
        logger.warning("Site check could not use the mail server: %r", error)
        return Finding("bad", "Mail cannot be sent.", in_plain_words(error))
    host = server.host if server else settings.EMAIL_HOST
    sender = server.from_address if server else settings.DEFAULT_FROM_EMAIL
    found = f"The mail server {host} let Swipe in. Mail comes from {sender}."
    if not server and mail_rules.needs_a_sender(settings.EMAIL_HOST_USER, settings.SWIPE_EMAIL_FROM):
        return Finding(
            "look", found, "Set SWIPE_EMAIL_FROM to an address that this mail service may send from."
        )
    return Finding("good", found)


def backup() -> Finding:
    """Reads the whole file, if it is on this computer."""
    step = "Download one, and keep it somewhere private: it holds everyone's account."
    if not (last := latest.read()):
        return Finding("look", "No backup has been made.", step)
    when = (
        f"{timesince(last.made_at)} ago"
        if timezone.now() - last.made_at > timedelta(minutes=1)
        else "just now"
    )
    found = f"A backup was taken off the site {when}."
    if last.path:
        try:
            with Path(last.path).open("rb") as file:
                archive.verify(file)
        except OSError:
            return Finding("look", f"A backup was made {when}, but {last.path} is not there to read.", step)
        except CommandError:
            return Finding("bad", f"The last backup, {last.path}, is damaged.", step)
        found = f"A backup was made {when}, and reads back whole: {last.path}."
    if timezone.now() - last.made_at > BACKUP_IS_OLD:
        return Finding("look", found, f"That is a while ago. {step}")
    return Finding("good", found, "Now and then, download one to another computer." if last.path else "")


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
