"""Makes, lists and thins the backups of the embedded database."""

import os
import re
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock

from salad_league.core.errors import Conflict


class Reason(StrEnum):
    DAILY = "daily"
    NIGHT = "after-night"
    STOP = "on-stopping"
    MIGRATION = "before-migration"
    MANUAL = "manual"
    RESTORE = "before-restore"


class Backup(NamedTuple):
    made_at: datetime
    reason: Reason
    path: Path


# For each reason: the latest copy of each of so many periods stays. Other reasons' all stay.
_Periods = list[tuple[int, Callable[[datetime], object]]]
_LATELY: _Periods = [(3, lambda when: when), (5, lambda when: when.date())]
RETENTION: dict[Reason, _Periods] = {
    Reason.DAILY: [
        (7, lambda when: when.date()),
        (8, lambda when: when.isocalendar()[:2]),
        (12, lambda when: (when.year, when.month)),
    ],
    Reason.NIGHT: _LATELY,
    Reason.STOP: _LATELY,
    Reason.MIGRATION: _LATELY,
}
_TIME_FORMAT = "%Y-%m-%dT%H%M%S.%fZ"
_NAME = re.compile(rf"(\d{{4}}-\d\d-\d\dT\d{{6}}\.\d{{6}}Z)-({'|'.join(Reason)})\.sqlite3")


def database_file() -> Path:
    if connection.vendor != "sqlite":
        message = _("This site runs on PostgreSQL, which is backed up with pg_dump.")
        raise Conflict("not_embedded", f"{message} {_('See docs/hosting/backups.md.')}")
    return Path(connection.settings_dict["NAME"])


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def stored() -> list[Backup]:
    """Lists the backups, latest first. A file with another name is someone's own, so is ignored."""
    named = ((_NAME.fullmatch(path.name), path) for path in folder().glob("*.sqlite3"))
    found = (
        Backup(datetime.strptime(name[1], _TIME_FORMAT).replace(tzinfo=UTC), Reason(name[2]), path)
        for name, path in named
        if name
    )
    return sorted(found, reverse=True)


def new_path(reason: Reason) -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    return folder() / f"{timezone.now():{_TIME_FORMAT}}-{reason}.sqlite3"


def back_up(reason: Reason) -> Path:
    """Makes a backup, even while the site runs, and thins older ones once it proves sound."""
    try:
        with FileLock(settings.DATA_DIR / "backup.lock"):
            copy(database_file(), path := new_path(reason))
            for backup in surplus(each for each in stored() if each.reason == reason):
                backup.path.unlink()
    except (OSError, sqlite3.Error) as failure:
        message = _("The database could not be backed up to %(folder)s: %(why)s.")
        facts = {"folder": folder(), "why": getattr(failure, "strerror", None) or failure}
        raise Conflict("backup_failed", message % facts) from failure
    return path


def back_up_daily() -> None:
    if connection.vendor == "sqlite":
        days = {each.made_at.date() for each in stored() if each.reason == Reason.DAILY}
        if timezone.now().date() not in days:
            back_up(Reason.DAILY)


def surplus(backups: Iterable[Backup]) -> list[Backup]:
    """Picks the backups to delete. Only periods with a copy count, so an idle summer costs none."""
    latest_first = sorted(backups, reverse=True)
    kept = {each for each in latest_first if each.reason not in RETENTION}
    for reason, rules in RETENTION.items():
        for count, period_of in rules:
            periods: dict[object, Backup] = {}
            for each in latest_first:
                if each.reason == reason:
                    periods.setdefault(period_of(each.made_at), each)
            kept.update(list(periods.values())[:count])
    return [each for each in latest_first if each not in kept]


def open_existing(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, timeout=20)


def copy(source: Path, target: Path) -> None:
    """Copies one moment of a database, with what is still in its log, to a single checked file."""
    partial = target.with_name(".partial")
    partial.unlink(missing_ok=True)
    try:
        partial.touch(mode=0o600)
        with closing(open_existing(source)) as live, closing(sqlite3.connect(partial)) as copied:
            copied.execute("PRAGMA fullfsync=ON")
            live.backup(copied)
            copied.execute("PRAGMA journal_mode=DELETE")
            [verdict] = copied.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise sqlite3.DatabaseError(" ".join(verdict.split()))
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
