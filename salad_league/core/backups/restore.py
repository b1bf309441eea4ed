"""Checks a backup, and puts it in the database's place."""

import errno
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.cache import cache
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import DatabaseError
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _
from redis import RedisError

from salad_league import environment
from salad_league.core.backups import copies, files, process_locks, second_folder
from salad_league.core.caching.memo import evict_all
from salad_league.core.errors import Conflict, Invalid

Amend = Callable[[], object]


def find(place: Path) -> Path:
    """Checks and returns a backup that holds a club: the file named, or a folder's latest."""
    candidates = [place]
    if place.is_dir():  # one made before going back holds what someone chose to be rid of
        stored = files.stored(place)
        candidates = [each.path for each in stored if each.reason != files.Reason.RESTORE]
    for backup in candidates:
        with _unpacked(backup) as unpacked:
            if unpacked.has_club:
                return backup
    raise Invalid("no_backup", _("There is no backup of a club in %(path)s.") % {"path": place})


def restore_backup(
    backup: Path, carry_over: Callable[[], Amend | None] = lambda: None
) -> Path | None:
    """Restores a backup, and returns where the replaced database is kept, if there was one.

    `carry_over` may read that database, and gives what to run on the backup's data.
    """
    engine = copies.engine()
    try:
        with process_locks.alone(), _unpacked(backup) as unpacked:
            amend = carry_over()
            cache.clear()  # its keys are made of versions, which will now come round again
            evict_all()
            kept = engine.install(unpacked.path, lambda: _migrate_and(amend))
            if key := second_folder.secret_key_of(backup):
                settings.SECRET_KEY = environment.secret_key(settings.DATA_DIR, replacement=key)
    except (OSError, sqlite3.Error, DatabaseError, RedisError) as failure:
        raise _failed(failure) from None
    second_folder.catch_up()
    return kept


def _failed(failure: Exception) -> Conflict:
    message = _("The backup could not be put in place: %(why)s.")
    return Conflict("restore_failed", message % {"why": copies.cause(failure)})


def _is_out_of_room(failure: Exception) -> bool:
    """Tells a full disk, a quota or a size limit by its words, which are all `pg_restore` gives."""
    codes = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    name = getattr(failure, "sqlite_errorname", "")
    is_said = any(os.strerror(code) in str(failure) for code in codes)
    return is_said or name in ("SQLITE_FULL", "SQLITE_IOERR_WRITE")


def _migrate_and(amend: Amend | None) -> None:
    if amend:
        call_command(migrate.Command(), interactive=False, verbosity=0)
        amend()


@contextmanager
def _unpacked(backup: Path) -> Iterator[files.Unpacked]:
    """Reads all of a backup into a working copy, and refuses one that this site cannot use."""
    if not backup.is_file():
        raise Invalid("no_backup", _("There is no file %(path)s.") % {"path": backup})
    with TemporaryDirectory(prefix="restoring-", dir=settings.DATA_DIR) as scratch:
        try:
            _check_kind(backup)
            unpacked = copies.engine().unpack(backup, Path(scratch))
        except (OSError, ValueError, sqlite3.Error) as failure:
            if _is_out_of_room(failure):  # for the working copy, which is no fault of the backup
                raise _failed(failure) from None
            message = _("%(path)s is not a sound backup of Salad League: %(why)s.")
            facts = {"path": backup, "why": copies.cause(failure)}
            raise Invalid("bad_backup", message % facts) from None
        _check_version(backup, unpacked)
        yield unpacked


def _check_kind(backup: Path) -> None:
    with backup.open("rb") as file:
        start = file.read(32)
    if any(
        start.startswith(engine.SIGNATURE) and engine is not copies.engine()
        for engine in copies.ENGINES.values()
    ):
        message = _(
            "%(path)s is from another kind of database. "
            "Only a club's archive moves between SQLite and PostgreSQL."
        )
        raise Invalid("bad_backup", message % {"path": backup})


def _check_version(backup: Path, unpacked: files.Unpacked) -> None:
    migrations = MigrationLoader(None).disk_migrations
    known = {*migrations, *(name for each in migrations.values() for name in each.replaces)}
    if unknown := unpacked.migrations - known:
        message = _("%(path)s is from a newer Salad League (it has %(step)s). Upgrade first.")
        raise Invalid("newer_backup", message % {"path": backup, "step": ".".join(min(unknown))})
