"""A cache that outlives Redis, so that sign-in and rate limits keep working while it is down."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)
RETRY_SECONDS = 3
_stand_in = LocMemCache("while-redis-is-down", {"OPTIONS": {"MAX_ENTRIES": 20_000}})


def _forgiving(name: str) -> Callable[..., Any]:
    def method(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= ForgivingRedisCache.retry_at:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis does not answer; caching in this process: %s", error)
                ForgivingRedisCache.retry_at = time.monotonic() + RETRY_SECONDS
        return getattr(_stand_in, name)(*args, **kwargs)

    return method


class ForgivingRedisCache(RedisCache):
    # On the class, since Django makes a cache object for each request.
    retry_at = 0.0

    add = _forgiving("add")
    get = _forgiving("get")
    set = _forgiving("set")
    touch = _forgiving("touch")
    delete = _forgiving("delete")
    get_many = _forgiving("get_many")
    has_key = _forgiving("has_key")
    incr = _forgiving("incr")
    set_many = _forgiving("set_many")
    delete_many = _forgiving("delete_many")
    clear = _forgiving("clear")
