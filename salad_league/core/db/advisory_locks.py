"""Keeps two processes from starting on the same long job. Row locks are what keep data right."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from contextvars import ContextVar
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections
from filelock import FileLock, Timeout

_held: ContextVar[tuple[str, ...]] = ContextVar("claims", default=())


@contextmanager
def claim(name: str, *, wait: bool = False) -> Iterator[bool]:
    """Claims a job, or gives False if another thread has it. A claim dies with its holder."""
    if name in _held.get():
        yield True
        return
    take = _file_lock if connection.vendor == "sqlite" else advisory_lock
    with take(name, wait=wait) as mine, ExitStack() as stack:
        if mine:
            stack.callback(_held.reset, _held.set((*_held.get(), name)))
        yield mine


@contextmanager
def _file_lock(name: str, *, wait: bool) -> Iterator[bool]:
    lock = FileLock(Path(settings.DATA_DIR, "claims", f"{name}.lock"), blocking=wait)
    try:
        lock.acquire()
    except Timeout:
        yield False
        return
    try:
        yield True
    finally:
        lock.release()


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
