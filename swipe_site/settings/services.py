"""The database and Redis."""

from typing import Any
from urllib.parse import urlsplit

from .environment import DATA_DIR, env, text


def _database() -> dict[str, Any]:
    url = text("DATABASE_URL")
    database: dict[str, Any] = (
        env.db_url_config(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(DATA_DIR / "swipe.sqlite3")}
    )
    if "sqlite" in database["ENGINE"]:
        options: dict[str, Any] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    else:
        options = {
            # For pages alone, and as large as the lanes that use it. Tables have their own connections.
            # Short waits turn an outage into a prompt refusal, and cap the pool's back-off after one.
            "pool": {"min_size": 2, "max_size": 10, "timeout": 3, "reconnect_timeout": 2},
            "connect_timeout": 3,
            "tcp_user_timeout": 5000,
        }
    return database | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options | database.get("OPTIONS", {})}


DATABASES = {"default": _database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = text("REDIS_URL")
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}
CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

if REDIS_URL:
    _timeouts = {"socket_connect_timeout": 1, "socket_timeout": 1}
    CACHES["default"] = {
        "BACKEND": "realtime.cache.ForgivingRedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": _timeouts,
    }
    # The list-based Redis layer drops idle sockets and sheds messages silently past 100.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            # Redis publishes across its databases, so two sites on one Redis would hear each other.
            "prefix": f"swipe{urlsplit(REDIS_URL).path.strip('/') or 0}",
            "hosts": [{"address": REDIS_URL, "max_connections": 8, "health_check_interval": 5, **_timeouts}],
        },
    }
