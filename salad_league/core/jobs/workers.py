"""Runs the Celery worker, and the sweep that picks up whatever a lost task left undone."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module
from typing import Any, TypeVar

from celery import current_app
from django.conf import settings
from django.core.cache import cache
from django.db import Error, close_old_connections
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)
T = TypeVar("T")

# Threads work on every platform, and inside the web server.
POOL: dict[str, Any] = {"pool": "threads", "concurrency": 4}
PULSE_SECONDS = 5
STAGGER_SECONDS = 0.05  # between the sweeps' first runs, so that they share few connections
_PULSE = "health:worker"


class RowsFailed(ExceptionGroup[Exception]):
    """Reports that some of a job's rows failed. Each failure is already recorded."""


def run_worker() -> None:
    """Works until stopped by a signal."""
    _start_sweeps()
    current_app.Worker(loglevel="WARNING", redirect_stdouts=False, quiet=True, **POOL).start()


def start_embedded_worker() -> None:
    """Works in the background of this process, the only one that can reach its memory broker."""
    _start_sweeps()
    worker = current_app.WorkController(
        without_heartbeat=True, without_mingle=True, without_gossip=True, **POOL
    )
    threading.Thread(target=worker.start, name="celery", daemon=True).start()


def for_each(
    rows: Iterable[T], work: Callable[[T], object], failed: Callable[[T], object] | None = None
) -> list[object]:
    """Runs `work` on each row and returns its answers. A row that fails holds up no other.

    `rows` must be all that `work` has left to do. A row that fails is recorded, handed to
    `failed`, and skipped for a while. The failures are raised at the end.
    """
    job, failures = f"{work.__module__}.{work.__qualname__}", []
    answers = []
    for row, failed_before in failure_log().due(job, list(rows)):
        try:
            answers.append(work(row))
        except Exception as failure:
            failure.add_note(f"In {job}, for {type(row).__name__} {getattr(row, 'pk', '')}")
            failures.append(failure)
            with suppress(Error):  # an outage of the database is no fault of this row
                failure_log().record(job, row, failure)
                if failed:
                    failed(row)
        else:
            if failed_before:
                failure_log().clear(job, row)
    if failures:
        raise RowsFailed("Some pending work failed", failures)
    return answers


def failure_log() -> Any:
    """Imports the module that records failures. They are a table, so it lives in a higher app."""
    return import_module(settings.FAILURE_LOG)


def is_working() -> bool:
    """Tells whether any worker has been heard from lately."""
    return bool(cache.get(_PULSE))


def beat() -> None:
    cache.set(_PULSE, True, 4 * PULSE_SECONDS)


def run_sweep(name: str, seconds: float, *, may_have_failed: bool) -> bool:
    """Runs one sweep. Returns True if it failed as a whole, and not just for some of its rows."""
    # It calls the task and does not queue it: work goes on while the broker is down.
    try:
        try:
            import_string(name)()
        except RowsFailed:
            logger.exception("Some work of %s failed, and will be tried again", name)
        if may_have_failed:
            failure_log().clear(name, "")
    except Exception as failure:
        logger.exception("%s failed; it runs again in %s seconds", name, seconds)
        with suppress(Error):
            failure_log().record(name, "", failure, wait=seconds)
        return True
    return False


def _start_sweeps() -> None:
    for name in settings.SWEEPS:
        import_string(name)  # here, since threads that import at once can deadlock
    for number, name in enumerate(settings.SWEEPS):
        delay = number * STAGGER_SECONDS
        threading.Thread(target=_keep_sweeping, args=[name, delay], name=name, daemon=True).start()
    threading.Thread(target=_keep_beating, name="pulse", daemon=True).start()


def _keep_sweeping(name: str, delay: float) -> None:
    seconds, failed = settings.SWEEPS[name], True  # it may have, before this process started
    time.sleep(delay)
    while True:
        failed = run_sweep(name, seconds, may_have_failed=failed)
        with suppress(Error):
            close_old_connections()  # as after a request, which hands it back to the pool
        time.sleep(seconds)


def _keep_beating() -> None:
    while True:
        beat()
        time.sleep(PULSE_SECONDS)
