"""Cuts long work into short transactions, between which everyone else gets a turn."""

import gc
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from filelock import FileLock

# SQLite has no queue: a writer that finds it busy sleeps, and tries again. It sleeps for about half
# as long as it has waited, and 0.1 seconds at most, so it cannot miss a gap of that length.
MAX_GAP = 0.105
CACHE_KIB = 24_000  # of SQLite's pages, so that a step does not read its indexes again and again
SWITCH_SECONDS = 0.0002
NEW_OBJECTS = 100_000  # between two runs of the garbage collector

_USUAL_SWITCH_SECONDS = sys.getswitchinterval()
_at_work: list[tuple[int, int, int]] = []  # the collector's thresholds, as each job found them
_counting = threading.Lock()


@contextmanager
def step() -> Iterator[None]:
    """Opens a transaction of long work. Give it a few tenths of a second of writing at most.

    On SQLite the steps of all processes run one at a time, with a gap after each. Whatever is
    computed between two steps fills that gap. Inside another transaction it cannot give way.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        with transaction.atomic():
            yield
        return
    gap_ends = Path(settings.DATA_DIR, "step.time")  # at the time that this file was modified
    _wait_for(gap_ends)  # without the lock, so that another job can take it
    with FileLock(gap_ends.with_suffix(".lock")).acquire(poll_interval=0.01):
        _wait_for(gap_ends)
        began = time.monotonic()
        with transaction.atomic():
            yield
        end = time.time() + min(MAX_GAP, (time.monotonic() - began) / 2)
        os.utime(gap_ends, (end, end))


def _wait_for(stamp: Path) -> None:
    if not stamp.exists():
        stamp.touch()
    time.sleep(min(MAX_GAP, max(0, stamp.stat().st_mtime - time.time())))


@contextmanager
def long_work() -> Iterator[None]:
    """Tunes the process for a job that computes for seconds, beside threads that answer requests.

    A request lets go of Python's lock for each row that it reads, and by default a busy thread
    then keeps it for 5 ms. The garbage collector keeps it while it goes through the job's objects.
    """
    with _counting:
        _at_work.append(gc.get_threshold())
        sys.setswitchinterval(SWITCH_SECONDS)
        gc.set_threshold(NEW_OBJECTS, 1000)
    try:
        with _larger_cache():
            yield
    finally:
        with _counting:
            gc.set_threshold(*_at_work.pop())
            if not _at_work:
                sys.setswitchinterval(_USUAL_SWITCH_SECONDS)


@contextmanager
def _larger_cache() -> Iterator[None]:
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        [usual] = cursor.execute("PRAGMA cache_size").fetchone()
        cursor.execute(f"PRAGMA cache_size=-{CACHE_KIB}")
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA cache_size={usual}")
