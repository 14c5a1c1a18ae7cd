"""What `swipe check --deploy` adds to Django's own checks."""

from typing import Any

from django.conf import settings
from django.core.checks import CheckMessage, Warning

from accounts.mail_rules import needs_a_sender


def _sends_mail() -> bool:
    from accounts.mail_server import has_mail_server

    try:
        return has_mail_server()
    except Exception:
        # Checks also run where the database is not made yet, not migrated, or out of reach.
        return False


def check_public_site(**kwargs: Any) -> list[CheckMessage]:
    https = settings.SWIPE_URL.startswith("https:")
    findings = [
        (
            not settings.SWIPE_URL,
            "SWIPE_URL is not set, so any host name is answered and links in mail follow the request.",
            "Set it to the site's address, such as https://cards.example.org.",
        ),
        (
            settings.SWIPE_URL and not https,
            "SWIPE_URL is not HTTPS, so passwords travel in the clear and browsers withhold the camera.",
            "Put a proxy with a certificate in front, as deploy/ does.",
        ),
        (
            https and not settings.SWIPE_PROXY_COUNT,
            "Every player seems to come from the proxy's address, and all share one rate limit.",
            "Set SWIPE_PROXY_COUNT to the number of proxies in front of Swipe.",
        ),
        (
            not _sends_mail(),
            "No mail is sent, so password reset links reach the log and not their owners.",
            "Set mail up in the admin's Site check, or set EMAIL_URL. See docs/hosts/settings.md.",
        ),
        (not settings.SWIPE_RATE_LIMITS, "Rate limits are off.", "Unset SWIPE_RATE_LIMITS."),
        (
            needs_a_sender(settings.EMAIL_HOST_USER, settings.SWIPE_EMAIL_FROM),
            f"The user in EMAIL_URL is not a mailbox, so mail comes from {settings.DEFAULT_FROM_EMAIL}.",
            "Set SWIPE_EMAIL_FROM to an address that the mail service may send from.",
        ),
    ]
    return [
        Warning(problem, hint=hint, id=f"swipe.W{number:03}")
        for number, (found, problem, hint) in enumerate(findings, 1)
        if found
    ]
