"""Caches in this process the values that are slow to work out and too large for Redis."""

from collections.abc import Callable, Hashable, Mapping, Sized
from functools import partial
from threading import Condition
from typing import Generic, TypeVar

from cachetools import TTLCache, cached
from django.db import connection

K = TypeVar("K")
T = TypeVar("T", bound=Sized)

_evictors: list[Callable[[], None]] = []


class Memo(Generic[T]):
    """Caches immutable values. A key must name every version that its value depends on."""

    def __init__(self, *, max_size: int, seconds: float) -> None:
        """`max_size` bounds the sum of the values' lengths."""
        self._store: TTLCache[Hashable, T] = TTLCache(
            max_size, seconds, getsizeof=lambda v: len(v) + 1
        )
        self._turn = Condition()

        @cached(self._store, key=lambda key, _make: key, condition=self._turn)
        def recall(key: Hashable, make: Callable[[], T]) -> T:
            return make()

        self._recall = recall
        _evictors.append(recall.cache_clear)

    def recall(self, key: Hashable, make: Callable[[], T]) -> T:
        """Returns the cached value. If it is missing, one caller makes it while others wait."""
        return make() if _may_be_rolled_back() else self._recall(key, make)

    def recall_all(self, keys: Mapping[K, Hashable], make: Callable[[list[K]], list[T]]) -> list[T]:
        """Returns a value for each thing, by its key. The missing ones are made in one call."""
        with self._turn:
            stored = {thing: self._store.get(key) for thing, key in keys.items()}
        found = {thing: value for thing, value in stored.items() if value is not None}
        if missing := [thing for thing in keys if thing not in found]:
            for thing, value in zip(missing, make(missing), strict=True):
                found[thing] = self.recall(keys[thing], partial(_itself, value))
        return [found[thing] for thing in keys]


def _may_be_rolled_back() -> bool:
    """Tells whether a transaction is open. After a rollback its versions would be used again."""
    return connection.in_atomic_block


def _itself(value: T) -> T:
    return value


def evict_all() -> None:
    for evict in _evictors:
        evict()
