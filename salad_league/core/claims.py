"""Keeps two workers from starting on the same long job. It saves effort; locks keep data right."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.cache import cache
from django.db import Error, connection

LAPSES_AFTER = 30  # seconds, on SQLite


@contextmanager
def claim(name: str) -> Iterator[bool]:
    """Gives False if another worker has it. PostgreSQL frees it as soon as its holder dies."""
    if connection.vendor == "sqlite":
        mine = cache.add(f"claim:{name}", True, LAPSES_AFTER)
    else:
        mine = _advisory("pg_try_advisory_lock", name)
    try:
        yield mine
    finally:
        if mine and connection.vendor == "sqlite":
            cache.delete(f"claim:{name}")
        elif mine:
            with suppress(Error):  # a lost connection has freed it
                _advisory("pg_advisory_unlock", name)


def _advisory(function: str, name: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(hashtextextended(%s, 0))", [name])
        return bool(cursor.fetchone()[0])
