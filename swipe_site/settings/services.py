"""The database and Redis."""

import re
from typing import Any

import environ
import redis
from django.core.exceptions import ImproperlyConfigured

from swipe_site import pasted_urls

from .environment import DATA_DIR, pasted

_SQLITE, _POSTGRESQL = "django.db.backends.sqlite3", "django.db.backends.postgresql"


def _given_database(url: str) -> dict[str, Any]:
    # Providers' pages offer a psql command, or a URL that names a driver.
    url = re.sub(r"""^psql +["']?(.*?)["']?$""", r"\1", url)
    url = re.sub(r"^(postgres(?:ql)?)\+\w+:", r"\1:", url)
    try:
        is_file = url.startswith("sqlite:")
        database: dict[str, Any] = environ.Env.db_url_config(
            url if is_file else pasted_urls.with_login_encoded(url)
        )
    except ValueError:
        database = {}
    is_named = database.get("NAME") or "service" in database.get("OPTIONS", {})
    if database.get("ENGINE") not in (_SQLITE, _POSTGRESQL) or not is_named:
        raise ImproperlyConfigured("DATABASE_URL must look like postgresql://user:password@host/name.")
    if database["ENGINE"] == _POSTGRESQL:
        _refuse_unknown_options(set(database.get("OPTIONS", {})))
    return database


def _refuse_unknown_options(names: set[str]) -> None:
    from psycopg.pq import Conninfo

    known = {option.keyword.decode() for option in Conninfo.get_defaults()}
    known |= {"assume_role", "isolation_level", "prepare_threshold", "server_side_binding"}
    if unknown := names - known:
        raise ImproperlyConfigured(f"DATABASE_URL has the option {min(unknown)!r}, which PostgreSQL lacks.")


def _redis_url() -> str:
    if not (given := pasted("REDIS_URL")):
        return ""
    try:
        url = pasted_urls.with_login_encoded(re.sub(r"^valkey", "redis", given.removeprefix("redis-cli -u ")))
        parts = pasted_urls.split(url)
        if parts.scheme != "unix" and not (parts.hostname and re.fullmatch(r"/?\d*/?", parts.path)):
            raise ValueError("no host, or no database number")
        # This makes no connection. It only raises now the errors that every later use would.
        redis.ConnectionPool.from_url(url).make_connection()
    except (ValueError, TypeError, redis.RedisError):
        raise ImproperlyConfigured("REDIS_URL must look like redis://:password@host:6379/0.") from None
    return url


def _database() -> dict[str, Any]:
    url = pasted("DATABASE_URL")
    own_file: dict[str, Any] = {"ENGINE": _SQLITE, "NAME": str(DATA_DIR / "swipe.sqlite3")}
    database = _given_database(url) if url else own_file
    if database["ENGINE"] == _SQLITE:
        options: dict[str, Any] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    else:
        from realtime.pool import PooledConnection

        options = {
            # For pages alone, and as large as the lanes that use it. Tables have their own connections.
            # Short waits turn an outage into a prompt refusal, and cap the pool's back-off after one.
            "pool": {
                "min_size": 2,
                "max_size": 10,
                "timeout": 3,
                "reconnect_timeout": 2,
                "connection_class": PooledConnection,
            },
            "connect_timeout": 3,
            "tcp_user_timeout": 5000,
        }
    return database | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options | database.get("OPTIONS", {})}


DATABASES = {"default": _database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = _redis_url()
REDIS_TIMEOUTS: dict[str, Any] = {"socket_connect_timeout": 1, "socket_timeout": 1}
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}

if REDIS_URL:
    CACHES["default"] = {
        "BACKEND": "realtime.cache.ForgivingRedisCache",
        # This is a list, since a single string would be split at any comma.
        "LOCATION": [REDIS_URL],
        "OPTIONS": REDIS_TIMEOUTS,
    }
