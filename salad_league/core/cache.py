"""A cache holds nothing that cannot be recomputed, so losing Redis must not stop a request."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar

from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)
T = TypeVar("T")


class ForgivingRedisCache(RedisCache):
    """Acts as an empty cache while Redis cannot be reached."""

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
