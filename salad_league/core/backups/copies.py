"""Makes backups, of whichever database the site runs on."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock

from salad_league.core.backups import files, postgres, second_folder, sqlite
from salad_league.core.backups.files import Reason
from salad_league.core.errors import Conflict


class Engine(Protocol):
    """Describes the modules `sqlite` and `postgres`."""

    SUFFIX: str
    SIGNATURE: bytes  # how its backups begin

    def has_database(self) -> bool: ...
    def dump(self, target: Path) -> None: ...
    def unpack(self, backup: Path, scratch: Path) -> files.Unpacked: ...
    def install(self, unpacked: Path, amend: Callable[[], object]) -> Path | None: ...


ENGINES: dict[str, Engine] = {"sqlite": sqlite, "postgresql": postgres}


def engine() -> Engine:
    return ENGINES[connection.vendor]


def back_up(reason: Reason) -> Path:
    """Makes a backup, even while the site runs, and thins older ones once it proves sound."""
    try:
        with lock():
            engine().dump(path := files.new_path(reason, engine().SUFFIX))
            for backup in files.surplus(each for each in files.stored() if each.reason == reason):
                with suppress(PermissionError):  # Windows keeps a file that is being downloaded
                    backup.path.unlink()
    except (OSError, sqlite3.Error) as failure:
        message = _("The database could not be backed up to %(folder)s: %(why)s.")
        raise Conflict(
            "backup_failed", message % {"folder": files.folder(), "why": cause(failure)}
        ) from failure
    second_folder.catch_up()
    return path


def back_up_daily() -> None:
    with lock():
        days = {each.made_at.date() for each in files.stored() if each.reason == Reason.DAILY}
        if timezone.now().date() not in days:
            back_up(Reason.DAILY)


def lock() -> FileLock:
    """Returns the lock under which one worker at a time decides on a backup and makes it."""
    return FileLock(settings.DATA_DIR / "backup.lock", is_singleton=True)


def cause(failure: Exception) -> str:
    return str(getattr(failure, "strerror", None) or failure)
