"""The cache of a hosted site. Without Redis pages can be rebuilt, but guesses must still count."""

from contextlib import suppress
from typing import Any

from django.core.cache.backends.locmem import LocMemCache

from salad_league.core.cache import ForgivingRedisCache

_here = LocMemCache("limits", {"OPTIONS": {"MAX_ENTRIES": 20_000}})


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
