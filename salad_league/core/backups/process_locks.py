"""Tracks which processes use the embedded database. The system frees a killed one's lock."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from salad_league.core.errors import Conflict


@contextmanager
def in_use() -> Iterator[None]:
    """Marks the database as in use. Each of any number of processes holds the first free lock."""
    _folder().mkdir(exist_ok=True)
    with ExitStack() as held:
        for number in count(1):
            try:
                held.enter_context(FileLock(_folder() / f"{number}.lock", timeout=0))
                break
            except Timeout:
                continue
        yield


def starting() -> FileLock:
    """Returns the lock that a process takes before it first opens the database."""
    return FileLock(settings.DATA_DIR / "migrate.lock")


@contextmanager
def alone() -> Iterator[None]:
    """Refuses while any process is using the database, and keeps new ones waiting."""
    with starting():
        try:
            for path in list(_folder().glob("*.lock")):
                with FileLock(path, timeout=0):
                    pass
        except Timeout:
            message = _("Salad League is running with this data folder. Stop it first.")
            raise Conflict("running", message) from None
        yield


def _folder() -> Path:
    return Path(settings.DATA_DIR, "running")
