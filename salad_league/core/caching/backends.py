"""Wraps Redis as a cache. Without it pages can be rebuilt, but guesses must still count."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)
T = TypeVar("T")
_here = LocMemCache("limits", {"OPTIONS": {"MAX_ENTRIES": 20_000}})


class ForgivingRedisCache(RedisCache):
    """Acts as an empty cache while Redis cannot be reached, since all of it can be recomputed."""

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        return _attempt(default, super().get, key, default, version)

    def set(self, *args: Any, **kwargs: Any) -> None:
        _attempt(None, super().set, *args, **kwargs)

    def add(self, *args: Any, **kwargs: Any) -> bool:
        return _attempt(True, super().add, *args, **kwargs)

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        return _attempt(delta, super().incr, key, delta, version)

    def delete(self, *args: Any, **kwargs: Any) -> bool:
        return _attempt(False, super().delete, *args, **kwargs)


def _attempt(fallback: T, operation: Callable[..., T], *args: Any, **kwargs: Any) -> T:
    try:
        return operation(*args, **kwargs)
    except RedisError as failure:
        logger.warning("The cache cannot be reached: %s", failure)
        return fallback


class LimitKeepingCache(ForgivingRedisCache):
    """Keeps a copy of rate limits' counts in this process, for when Redis has lost them."""

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        return super().get(key, _here.get(key, default) if _is_count(key) else default, version)

    def set(self, key: str, *args: Any, **kwargs: Any) -> None:
        if _is_count(key):
            _here.set(key, *args, **kwargs)
        super().set(key, *args, **kwargs)

    def add(self, key: str, *args: Any, **kwargs: Any) -> bool:
        is_new_here = not _is_count(key) or _here.add(key, *args, **kwargs)
        return super().add(key, *args, **kwargs) and is_new_here

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        shared = super().incr(key, delta, version)
        if _is_count(key):
            with suppress(ValueError):
                return max(shared, _here.incr(key, delta))
        return shared

    def delete(self, key: str, *args: Any, **kwargs: Any) -> bool:
        _here.delete(key)
        return super().delete(key, *args, **kwargs)


def _is_count(key: str) -> bool:
    return key.startswith(("limit:", "allauth:rl:")) and not key.endswith(":lock")
