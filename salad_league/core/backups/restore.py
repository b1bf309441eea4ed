"""Puts a backup in the embedded database's place."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _

from salad_league.core.backups import copies, process_locks
from salad_league.core.errors import Conflict, Invalid

Amend = Callable[[], object]
_BESIDE = ("-wal", "-shm", "-journal")
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, None)  # none is our own failed check


def restore_backup(
    backup: Path, carry_over: Callable[[], Amend | None] = lambda: None
) -> Path | None:
    """Restores a backup, and returns where the replaced database is kept, if there was one.

    `carry_over` reads that database, and gives what to run on the copy before it takes its place.
    """
    database = copies.database_file()
    if not backup.is_file():
        raise Invalid("no_backup", _("There is no file %(path)s.") % {"path": backup})
    with process_locks.alone():
        connection.close()
        ready = database.with_suffix(".restoring")
        try:
            _prepare(backup, ready)
            if database.exists() and (amend := carry_over()):
                with _using(ready):
                    call_command(migrate.Command(), interactive=False, verbosity=0)
                    amend()
            kept = _keep(database) if database.exists() else None
            for ending in _BESIDE:  # or the old log would be played into the restored file
                Path(f"{database}{ending}").unlink(missing_ok=True)
            ready.replace(database)
        except (OSError, sqlite3.Error, DatabaseError) as failure:
            message = _("The backup could not be put in place: %(why)s.")
            raise Conflict("restore_failed", message % {"why": failure}) from None
        finally:
            ready.unlink(missing_ok=True)
    return kept


@contextmanager
def _using(database: Path) -> Iterator[None]:
    usual = connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = database
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = usual


def _prepare(backup: Path, ready: Path) -> None:
    try:
        copies.copy(backup, ready)
        with closing(copies.open_existing(ready)) as copy:
            applied = set(copy.execute("SELECT app, name FROM django_migrations"))
            copy.execute("SELECT slug FROM clubs_club LIMIT 1")
    except sqlite3.Error as failure:
        message = _("%(path)s is not a sound backup of Salad League: %(why)s.")
        raise Invalid("bad_backup", message % {"path": backup, "why": failure}) from None
    loader = MigrationLoader(None)
    known = {
        *loader.disk_migrations,
        *(r for m in loader.disk_migrations.values() for r in m.replaces),
    }
    if unknown := applied - known:
        message = _("This backup is from a newer Salad League (it has %(step)s). Upgrade first.")
        raise Invalid("newer_backup", message % {"step": ".".join(min(unknown))})


def _keep(database: Path) -> Path:
    kept = copies.new_path(copies.Reason.RESTORE)
    try:
        copies.copy(database, kept)
    except sqlite3.DatabaseError as failure:
        if getattr(failure, "sqlite_errorcode", None) not in _DAMAGE:
            raise
        # Too damaged to copy, which may be why it is replaced. Its bytes are kept as they are.
        kept = kept.with_suffix(".damaged")
        for ending in (*_BESIDE, ""):
            if (file := Path(f"{database}{ending}")).exists():
                file.rename(f"{kept}{ending}")
    return kept
