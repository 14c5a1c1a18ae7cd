"""The secret key, the public address, cookies and the content security policy."""

import re
import secrets
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from .environment import DATA_DIR, number, pasted, switch, text, unusable_data_dir


def keep_secret_key(replacement: str = "") -> str:
    """The key in the data folder, made if there is none."""
    path = DATA_DIR / "secret_key"
    # Processes that start together must agree on one key.
    with FileLock(DATA_DIR / "secret_key.lock"):
        if replacement or not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(replacement or secrets.token_urlsafe(50))
        return path.read_text().strip()


def _public_address() -> str:
    """SWIPE_URL, written as a browser writes an Origin header so that the two can be compared."""
    given = pasted("SWIPE_URL")
    try:
        parts = urlsplit(given)
        host, port = (parts.hostname or "").rstrip(".").encode("idna").decode(), parts.port
    except ValueError:
        host = ""
    if not given:
        return ""
    is_sound = re.fullmatch(r"[a-z0-9.:-]+", host) and parts.scheme in ("http", "https")
    if not is_sound or parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc:
        raise ImproperlyConfigured(f"SWIPE_URL must look like https://cards.example.org, not {given!r}.")
    name = f"[{host}]" if ":" in host else host
    is_usual_port = port in (None, 443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{name}" + ("" if is_usual_port else f":{port}")


try:
    SECRET_KEY = text("SECRET_KEY") or keep_secret_key()
except OSError as error:
    raise unusable_data_dir(DATA_DIR, error) from None
DEBUG = False

SWIPE_URL = _public_address()
_public = urlsplit(SWIPE_URL)

# Without SWIPE_URL any host is allowed, since a home server has whatever address the router gave it.
_name = re.sub(r":\d+$", "", _public.netloc)
ALLOWED_HOSTS = [_name, "localhost", "127.0.0.1", "[::1]"] if SWIPE_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [SWIPE_URL] if SWIPE_URL else []

SWIPE_PROXY_COUNT = number("SWIPE_PROXY_COUNT", 0)
SWIPE_RATE_LIMITS = switch("SWIPE_RATE_LIMITS", default=True)

_https = _public.scheme == "https"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
if _https or SWIPE_PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
SECURE_SSL_REDIRECT = _https and SWIPE_PROXY_COUNT > 0
SECURE_SSL_HOST = _public.netloc or None
# The proxy and the container check this over plain HTTP.
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
# These checks ask for HSTS on subdomains and preloading, which would affect the family's other sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
# Browsers ignore this header on plain HTTP, and say so in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None

CONTENT_SECURITY_POLICY: dict[str, Any] = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
        "form-action": ["'self'"],
    }
}
