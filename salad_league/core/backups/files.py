"""Names, lists and thins the files that backups are kept in."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Reason(StrEnum):
    DAILY = "daily"
    NIGHT = "after-night"
    STOP = "on-stopping"
    MIGRATION = "before-migration"
    MANUAL = "manual"
    RESTORE = "before-restore"


WHY = {
    Reason.DAILY: _("daily"),
    Reason.NIGHT: _("after a night"),
    Reason.STOP: _("on stopping"),
    Reason.MIGRATION: _("before an upgrade"),
    Reason.MANUAL: pgettext_lazy("of a backup", "asked for"),
    Reason.RESTORE: _("before going back"),
}


class Backup(NamedTuple):
    made_at: datetime
    reason: Reason
    path: Path

    @property
    def why(self) -> str:
        return str(WHY[self.reason])


class Unpacked(NamedTuple):
    """Describes a backup that has been read through. `path` is its working copy."""

    path: Path
    migrations: set[tuple[str, str]]
    has_club: bool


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
_NAME = re.compile(rf"(\d{{4}}-\d\d-\d\dT\d{{6}}\.\d{{6}}Z)-({'|'.join(Reason)})\.(sqlite3|dump)")


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def stored(place: Path | None = None) -> list[Backup]:
    """Lists a folder's backups, latest first. A file with another name is someone's own."""
    named = ((_NAME.fullmatch(path.name), path) for path in (place or folder()).glob("*Z-*"))
    found = (
        Backup(datetime.strptime(name[1], _TIME_FORMAT).replace(tzinfo=UTC), Reason(name[2]), path)
        for name, path in named
        if name
    )
    return sorted(found, reverse=True)


def new_path(reason: Reason, suffix: str) -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    return folder() / f"{timezone.now():{_TIME_FORMAT}}-{reason}{suffix}"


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


@contextmanager
def written_whole(target: Path) -> Iterator[Path]:
    """Gives a private file to write, which takes the target's name once it is all on the disk."""
    partial = target.with_name(".partial")
    partial.unlink(missing_ok=True)
    try:
        partial.touch(mode=0o600)
        yield partial
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
