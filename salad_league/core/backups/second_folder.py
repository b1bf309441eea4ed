"""Puts every backup in a second folder, such as a USB stick, whenever that folder is there.

Each site keeps a record in the folder, of its secret key and of the backups that it put there. It
thins only those, so neither another site nor a new, empty one can push a good backup out.
"""

import errno
import json
import shutil
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _
from filelock import FileLock

from salad_league.core import data_folder
from salad_league.core.backups import files
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.ids import digest

_CHOICE, _PROBLEM = "second-folder", "second-folder-problem"
_RECORD = ".salad-league-{}.json"


def folder() -> Path | None:
    name = settings.BACKUP_DIR or data_folder.recall(_CHOICE)
    return Path(name) if name else None


def choose(place: Path | None) -> None:
    """Chooses the second folder, or none, and fills it."""
    if settings.BACKUP_DIR:
        raise Conflict("folder_is_set", _("SALAD_BACKUP_DIR chooses the second folder."))
    if place and not (place.is_absolute() and _is_there(place)):
        message = _("There is no folder %(folder)s. Plug it in, or create it first.")
        raise Invalid("no_folder", message % {"folder": place}, field="folder")
    if place and place.resolve().is_relative_to(settings.DATA_DIR.resolve()):
        message = _("Choose a folder outside the data folder, best on another disk.")
        raise Invalid("same_folder", message, field="folder")
    data_folder.remember(_CHOICE, str(place or ""))
    catch_up()


def stored() -> list[files.Backup]:
    with suppress(OSError):
        if place := folder():
            return files.stored(place)
    return []


def catch_up() -> None:
    """Copies whatever the folder lacks. A failure is noted for the operator, and never raised."""
    if (place := folder()) is None:
        return
    found = "" if _is_there(place) else "missing"
    try:
        if not found:
            with FileLock(settings.DATA_DIR / "second-folder.lock", timeout=60):
                _fill(place)
    except OSError as failure:
        found = "full" if failure.errno == errno.ENOSPC else failure.strerror or str(failure)
    with suppress(OSError):  # the data folder's own disk is full, which is reported elsewhere
        data_folder.remember(_PROBLEM, found)


def problem() -> str:
    """Says why the last try failed, if it did. It never touches the folder, which may hang."""
    if not ((place := folder()) and (found := data_folder.recall(_PROBLEM))):
        return ""
    message = {
        "missing": _("The second backup folder, %(folder)s, is missing. Plug it in."),
        "full": _("The second backup folder, %(folder)s, is full. Free some room there."),
    }.get(found, _("Backups cannot be put in the second folder, %(folder)s: %(why)s."))
    return " ".join([message % {"folder": place, "why": found}, _("It will catch up by itself.")])


def secret_key_of(backup: Path) -> str | None:
    """Finds the key of the site that made a backup, if the backup lies in a second folder."""
    records = map(_read, backup.parent.glob(_RECORD.format("*")))
    return next((key for key, names in records if backup.name in names), None)


def _is_there(place: Path) -> bool:
    try:
        return place.is_dir()
    except OSError:  # such as a card reader with no card
        return False


def _fill(place: Path) -> None:
    here = {each.path.name: each.path for each in files.stored()}
    ours = _record(place, set(here))
    try:
        for name, source in here.items():  # the latest first, in case room runs out
            _copy(source, place / name)
    finally:
        for old in files.surplus(each for each in files.stored(place) if each.path.name in ours):
            if old.path.name not in here:
                old.path.unlink()


def _record(place: Path, coming: set[str]) -> set[str]:
    """Brings this site's record up to date, and returns the names in it."""
    record = place / _RECORD.format(digest(settings.SECRET_KEY)[:12])
    recorded = _read(record)[1]
    ours = coming | {name for name in recorded if (place / name).exists()}
    if ours != recorded:
        with files.written_whole(record) as partial:
            facts = {"secret_key": settings.SECRET_KEY, "backups": sorted(ours)}
            partial.write_text(json.dumps(facts, indent=1), encoding="utf-8")
    return ours


def _copy(source: Path, target: Path) -> None:
    try:
        size = source.stat().st_size
    except FileNotFoundError:  # thinned since it was listed
        return
    # Of two that differ, the shorter was cut off, and it may be this disk's.
    if not target.exists() or target.stat().st_size < size:
        if shutil.disk_usage(target.parent).free < size:  # so no stick is worn out by trying
            raise OSError(errno.ENOSPC, "No space left")
        with files.written_whole(target) as partial:
            shutil.copyfile(source, partial)


def _read(record: Path) -> tuple[str, set[str]]:
    try:
        facts = json.loads(record.read_bytes())
        return str(facts["secret_key"]), set(facts["backups"])
    except (OSError, ValueError, LookupError, TypeError):  # the next catch-up writes it anew
        return "", set()
