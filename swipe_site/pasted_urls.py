"""URLs as people paste them, with a password that nobody has percent-encoded."""

import re
from urllib.parse import SplitResult, quote, unquote, urlsplit

_SCHEME = re.compile(r"([a-z][a-z0-9+]*)://(.*)", re.IGNORECASE | re.DOTALL)
# An @ after this is in an option's value, and does not end a password.
_UP_TO_OPTIONS = re.compile(r"(.*@)?[\w.%,\[\]-]*(:\d+)?(/[\w./%-]*)?\?\w+=")


def with_login_encoded(url: str) -> str:
    """Percent-encodes the user and password, leaving existing escapes alone. Raises ValueError."""
    if not (found := _SCHEME.fullmatch(url)):
        raise ValueError("no scheme")
    scheme, rest = found[1].lower(), found[2]
    options = _UP_TO_OPTIONS.match(rest)
    at = rest.rfind("@", 0, options.end() if options else len(rest))
    if at < 0:
        return f"{scheme}://{rest}"
    login = ":".join(quote(_decoded(part), safe="") for part in rest[:at].split(":", 1))
    return f"{scheme}://{login}{rest[at:]}"


def split(url: str) -> SplitResult:
    """Splits a pasted URL. Raises ValueError, also for an impossible host or port."""
    parts = urlsplit(with_login_encoded(url))
    if parts.port == 0 or parts.fragment or not re.fullmatch(r"[\w.:%-]*", parts.hostname or ""):
        raise ValueError("no usable host")
    return parts


def passwords_in(url: str) -> set[str]:
    """The URL's password, both plain and percent-encoded."""
    try:
        encoded = urlsplit(with_login_encoded(url)).password or ""
    except ValueError:
        return set()
    return {encoded, unquote(encoded)}


def _decoded(text: str) -> str:
    try:
        return unquote(text, errors="strict")
    except UnicodeDecodeError:
        return text
