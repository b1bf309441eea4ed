"""Long work that may take one of the worker's threads, and never the others."""

import threading
from collections.abc import Callable


class SingleFlight:
    """A caller who finds it busy returns at once, and whoever is in it goes round again."""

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
