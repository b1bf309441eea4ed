"""The Celery worker, and the sweep that picks up whatever a lost task left undone."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Any, TypeVar

from celery import current_app
from django.conf import settings
from django.db import connection
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)
T = TypeVar("T")

# Threads work on every platform, and inside the web server.
POOL: dict[str, Any] = {"pool": "threads", "concurrency": 4}


def run_worker() -> None:
    """Work until stopped by a signal."""
    _start_sweeps()
    current_app.Worker(loglevel="WARNING", redirect_stdouts=False, quiet=True, **POOL).start()


def start_embedded_worker() -> None:
    """Work in the background of this process, the only one that can reach its memory broker."""
    _start_sweeps()
    worker = current_app.WorkController(
        without_heartbeat=True, without_mingle=True, without_gossip=True, **POOL
    )
    threading.Thread(target=worker.start, name="celery", daemon=True).start()


def sweep_once() -> None:
    """Do all pending work, here and now."""
    for name in settings.SWEEPS:
        import_string(name)()


def for_each(rows: Iterable[T], work: Callable[[T], object]) -> None:
    """One row that fails does not hold up the others. The failures are raised at the end."""
    failures = []
    for row in rows:
        try:
            work(row)
        except Exception as failure:
            failures.append(failure)
    if failures:
        raise ExceptionGroup("Some pending work failed", failures)


def _start_sweeps() -> None:
    # A thread each, so that a long replay of ratings never holds up seating.
    for name, seconds in settings.SWEEPS.items():
        arguments = (import_string(name), seconds)
        threading.Thread(target=_repeat, args=arguments, name=name, daemon=True).start()


def _repeat(sweep: Callable[[], None], seconds: float) -> None:
    # It calls the task and does not queue it: work goes on while the broker is down.
    while True:
        try:
            with closing(connection):  # or every sweep would hold one while it sleeps
                sweep()
        except Exception:
            logger.exception("A sweep failed; it runs again in %s seconds", seconds)
        time.sleep(seconds)
