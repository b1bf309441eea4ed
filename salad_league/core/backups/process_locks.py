"""Tracks which processes use the data folder. The system frees a killed one's lock."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from salad_league.core.errors import Conflict

Use = Literal["running", "serving"]


@contextmanager
def in_use(use: Use = "running") -> Iterator[None]:
    """Marks the folder as in use. Each of any number of processes holds the first free lock."""
    _folder(use).mkdir(exist_ok=True)
    with ExitStack() as held:
        with starting():
            for number in count(1):
                try:
                    held.enter_context(FileLock(_folder(use) / f"{number}.lock", timeout=0))
                    break
                except Timeout:
                    continue
        yield


def is_in_use(use: Use = "running") -> bool:
    with starting():  # or two that ask at once would each see the other
        try:
            for path in list(_folder(use).glob("*.lock")):
                with FileLock(path, timeout=0):
                    pass
        except Timeout:
            return True
    return False


def starting() -> FileLock:
    """Returns the lock that a process takes before it first opens the database."""
    return FileLock(settings.DATA_DIR / "migrate.lock", is_singleton=True)


@contextmanager
def alone() -> Iterator[None]:
    """Refuses while any process is using the database, and keeps new ones waiting."""
    with starting():
        if is_in_use():
            message = _("Salad League is running with this data folder. Stop it first.")
            raise Conflict("running", message)
        yield


def _folder(use: Use) -> Path:
    return Path(settings.DATA_DIR, use)
