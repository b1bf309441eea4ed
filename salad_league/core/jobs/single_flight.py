"""Limits a long job to one of the worker's threads, so that the others stay free."""

import threading
from collections.abc import Callable


class SingleFlight:
    """Runs one call at a time. A second caller returns at once, and the first goes round again."""

    def __init__(self) -> None:
        self._busy = threading.Lock()
        self._wanted = threading.Event()

    def run(self, work: Callable[[], object]) -> None:
        self._wanted.set()
        while self._wanted.is_set() and self._busy.acquire(blocking=False):
            try:
                self._wanted.clear()
                work()
            finally:
                self._busy.release()
