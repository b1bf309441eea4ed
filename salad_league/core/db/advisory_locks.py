"""Keeps two processes from starting on the same long job. Row locks are what keep data right."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.core.cache import cache
from django.db import DEFAULT_DB_ALIAS, connection, connections

LAPSES_AFTER = 30  # seconds, on SQLite


@contextmanager
def claim(name: str) -> Iterator[bool]:
    """Claims a job, or gives False if another worker has it. A claim dies with its holder."""
    if connection.vendor != "sqlite":
        with advisory_lock(name, wait=False) as mine:
            yield mine
        return
    mine = cache.add(f"claim:{name}", True, LAPSES_AFTER)
    try:
        yield mine
    finally:
        if mine:
            cache.delete(f"claim:{name}")


@contextmanager
def advisory_lock(name: str, *, wait: bool) -> Iterator[bool]:
    """Holds a PostgreSQL lock in an open transaction, on a connection of its own.

    A session's lock would not do: a pooler such as PgBouncer gives each transaction any session.
    """
    function = "pg_advisory_xact_lock" if wait else "pg_try_advisory_xact_lock"
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder:
        # Outside Django's pool: closing frees the lock, and a failure to connect gives its cause.
        options = holder.settings_dict["OPTIONS"] | {"pool": None}
        holder.settings_dict = holder.settings_dict | {"OPTIONS": options}
        holder.set_autocommit(False)
        with holder.cursor() as cursor:
            cursor.execute(f"SELECT {function}(hashtextextended(%s, 0))", [name])
            mine = wait or cursor.fetchone()[0]
        yield mine
