"""Backs up the embedded database, and puts a backup in its place."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from django.db import connection
from django.utils.translation import gettext as _

from salad_league.core.backups import files

SUFFIX = ".sqlite3"
SIGNATURE = b"SQLite format 3"
_BESIDE = ("-wal", "-shm", "-journal")
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, None)  # none is our own failed check


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def has_database() -> bool:
    return database_file().exists()


def dump(target: Path) -> None:
    _copy(database_file(), target)


def unpack(backup: Path, scratch: Path) -> files.Unpacked:
    _copy(backup, path := scratch / "unpacked")
    with closing(_open(path)) as copy:
        _check(copy, "integrity_check")
        migrations = set(copy.execute("SELECT app, name FROM django_migrations"))
        club = copy.execute("SELECT slug FROM clubs_club LIMIT 1").fetchone()
    return files.Unpacked(path, migrations, has_club=bool(club))


def install(unpacked: Path, amend: Callable[[], object]) -> Path | None:
    """Amends the working copy and swaps it in. Returns where the replaced database is kept."""
    with _using(unpacked):
        amend()
    database = database_file()
    kept = _keep(database) if database.exists() else None
    for ending in _BESIDE:  # or the old log would be played into the restored file
        Path(f"{database}{ending}").unlink(missing_ok=True)
    unpacked.replace(database)
    return kept


def _open(path: Path) -> sqlite3.Connection:
    """Opens a file without creating it. SQLite refuses `Path.as_uri()` of a Windows share."""
    return sqlite3.connect(f"file:{quote(str(path.absolute()))}?mode=rw", uri=True, timeout=20)


def _copy(source: Path, target: Path) -> None:
    """Copies one moment of a database, with what is still in its log, to a single checked file."""
    with (
        files.written_whole(target) as partial,
        closing(_open(source)) as live,
        closing(sqlite3.connect(partial)) as copied,
    ):
        copied.execute("PRAGMA fullfsync=ON")
        live.backup(copied)
        copied.execute("PRAGMA journal_mode=DELETE")
        _check(copied, "quick_check")


def _check(database: sqlite3.Connection, pragma: str) -> None:
    [[verdict]] = database.execute(f"PRAGMA {pragma}(1)")
    if verdict != "ok":
        raise sqlite3.DatabaseError(_("it is damaged"))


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


def _keep(database: Path) -> Path:
    kept = files.new_path(files.Reason.RESTORE, SUFFIX)
    try:
        _copy(database, kept)
    except sqlite3.DatabaseError as failure:
        if getattr(failure, "sqlite_errorcode", None) not in _DAMAGE:
            raise
        # Too damaged to copy, which may be why it is replaced. Its bytes are kept as they are.
        kept = kept.with_suffix(".damaged")
        for ending in (*_BESIDE, ""):
            if (file := Path(f"{database}{ending}")).exists():
                file.rename(f"{kept}{ending}")
    return kept
