"""Tells when the database's disk is nearly full, or has refused a write."""

import secrets
import shutil
import sys
from pathlib import Path

from django.contrib.sessions.backends.db import SessionStore
from django.core.cache import cache
from django.db import DatabaseError, connection

LOW = 200 * 2**20  # bytes; also low when a backup would not fit twice
TRIAL_WRITE = 200_000  # bytes, more than a score takes
_REFUSED = "health:disk"
_POSTGRES_DISK_FULL = "53100"


def is_full(failure: Exception) -> bool:
    """Tells whether the disk may be full. SQLite calls a quota or size limit an I/O error."""
    cause = failure.__cause__
    name = getattr(cause, "sqlite_errorname", "")
    is_postgres_full = getattr(cause, "sqlstate", None) == _POSTGRES_DISK_FULL
    return is_postgres_full or name.startswith(("SQLITE_FULL", "SQLITE_IOERR"))


def note_refusal() -> None:
    cache.set(_REFUSED, True, None)


def refuses_writes() -> bool:
    """Tells whether writes still fail. After a refusal, each call tries one until one works."""
    if not cache.get(_REFUSED):
        return False
    trial = SessionStore()
    trial.set_expiry(1)
    trial["trial"] = secrets.token_urlsafe(TRIAL_WRITE)
    try:
        trial.create()
        trial.delete()
    except DatabaseError:
        return True
    cache.delete(_REFUSED)
    return False


def is_low() -> bool:
    """Tells whether the embedded database's disk is nearly full. PostgreSQL's cannot be seen."""
    if connection.vendor != "sqlite":
        return False
    database = Path(connection.settings_dict["NAME"])
    size = database.stat().st_size
    room = shutil.disk_usage(database.parent).free
    if sys.platform != "win32":
        import resource

        if (largest := resource.getrlimit(resource.RLIMIT_FSIZE)[0]) != resource.RLIM_INFINITY:
            room = min(room, largest - size)
    return room < max(LOW, 2 * size)
