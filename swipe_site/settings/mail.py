"""The mail server. Without EMAIL_URL, one that was entered in the admin is used."""

from urllib.parse import parse_qsl, unquote

import environ
from django.core.exceptions import ImproperlyConfigured

from accounts import mail_rules
from swipe_site import pasted_urls

from .environment import DATA_DIR, pasted
from .security import SWIPE_URL

_SCHEMES: dict[str, tuple[mail_rules.Encryption, int]] = {
    "smtp": ("none", 25),
    "smtp+plain": ("none", 25),
    "smtp+tls": ("starttls", 587),
    "smtp+starttls": ("starttls", 587),
    "submission": ("starttls", 587),
    "smtps": ("tls", 587),
    "smtp+ssl": ("tls", 465),
}
_OPTIONS: dict[str, mail_rules.Encryption] = {
    **dict.fromkeys(("tls", "starttls", "email_use_tls"), "starttls"),
    **dict.fromkeys(("ssl", "secure", "email_use_ssl"), "tls"),
}
_FORM = "EMAIL_URL must look like smtp://user:password@host:587."


def _server(url: str) -> tuple[str, int, str, str, mail_rules.Encryption]:
    try:
        parts = pasted_urls.split(url)
    except ValueError:
        raise ImproperlyConfigured(_FORM) from None
    if parts.scheme not in _SCHEMES or not parts.hostname or parts.path.strip("/"):
        raise ImproperlyConfigured(_FORM)
    user = unquote(parts.username or "")
    password = mail_rules.password_as_meant(parts.hostname, unquote(parts.password or ""))
    if bool(user) != bool(password) or not (user + password).isascii():
        raise ImproperlyConfigured("EMAIL_URL's login needs both a user and a password, with no accents.")
    asked, usual_port = _SCHEMES[parts.scheme]
    for name, value in parse_qsl(parts.query.lower()):
        if name not in _OPTIONS:
            raise ImproperlyConfigured(f"EMAIL_URL has no option {name!r}. Leave out the ? and what follows.")
        if value not in ("0", "false", "no", "off"):
            asked, usual_port = _SCHEMES["smtp+ssl" if _OPTIONS[name] == "tls" else "smtp+tls"]
    if asked == "none" and password and parts.scheme != "smtp+plain":
        asked = "starttls"
    port = parts.port or usual_port
    return parts.hostname, port, user, password, mail_rules.encryption_for(port, asked)


_url = pasted("EMAIL_URL")
SWIPE_HAS_EMAIL_URL = bool(_url)
EMAIL_BACKEND = "swipe_site.hosting.monitoring.logs.PrintedMail"
EMAIL_HOST_USER = ""
EMAIL_TIMEOUT = 20
SWIPE_LAST_MAIL_FILE = DATA_DIR / "last_mail.json"

if _url.startswith(("consolemail:", "filemail:", "memorymail:", "dummymail:")):
    _stand_in = environ.Env.email_url_config(_url)
    EMAIL_BACKEND, EMAIL_FILE_PATH = _stand_in["EMAIL_BACKEND"], _stand_in["EMAIL_FILE_PATH"]
elif _url:
    EMAIL_BACKEND = "accounts.smtp.EmailBackend"
    EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD, _encryption = _server(_url)
    EMAIL_USE_TLS, EMAIL_USE_SSL = _encryption == "starttls", _encryption == "tls"

SWIPE_EMAIL_FROM = pasted("SWIPE_EMAIL_FROM")
if SWIPE_EMAIL_FROM and not mail_rules.is_a_sender(SWIPE_EMAIL_FROM):
    raise ImproperlyConfigured(
        f"SWIPE_EMAIL_FROM must look like Swipe <cards@example.org>, not {SWIPE_EMAIL_FROM!r}."
    )
DEFAULT_FROM_EMAIL = SWIPE_EMAIL_FROM or mail_rules.usual_sender(EMAIL_HOST_USER, SWIPE_URL)
