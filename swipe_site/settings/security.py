"""The secret key, the public address, cookies and the content security policy."""

import secrets
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from .environment import DATA_DIR, text


def keep_secret_key(replacement: str = "") -> str:
    """The key in the data folder, made if there is none."""
    path = DATA_DIR / "secret_key"
    # Processes that start together must agree on one key.
    with FileLock(DATA_DIR / "secret_key.lock"):
        if replacement or not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(replacement or secrets.token_urlsafe(50))
        return path.read_text().strip()


SECRET_KEY = text("SECRET_KEY") or keep_secret_key()
DEBUG = False

SWIPE_URL = text("SWIPE_URL").rstrip("/")
_public = urlsplit(SWIPE_URL)
if SWIPE_URL and (_public.scheme not in ("http", "https") or not _public.hostname or _public.path):
    raise ImproperlyConfigured(f"SWIPE_URL must look like https://cards.example.org, not {SWIPE_URL!r}.")

# At home the server goes by whatever address the router gave it.
ALLOWED_HOSTS = [_public.hostname, "localhost", "127.0.0.1", "[::1]"] if SWIPE_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [SWIPE_URL] if SWIPE_URL else []

_proxies = text("SWIPE_PROXY_COUNT", "0")
if not _proxies.isdecimal():
    raise ImproperlyConfigured(f"SWIPE_PROXY_COUNT must be a whole number, not {_proxies!r}.")
SWIPE_PROXY_COUNT = int(_proxies)
SWIPE_RATE_LIMITS = text("SWIPE_RATE_LIMITS").lower() != "off"

_https = _public.scheme == "https"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
if _https or SWIPE_PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
SECURE_SSL_REDIRECT = _https and SWIPE_PROXY_COUNT > 0
# The proxy and the container ask this directly.
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
# HSTS for subdomains, and preloading, would bind whatever else the family keeps under its domain.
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
