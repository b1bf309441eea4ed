"""Threads that each keep a database connection, and so are kept only while there is work."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import Any, ParamSpec, TypeVar

from django.db import connections

P = ParamSpec("P")
T = TypeVar("T")
Job = tuple[Future[Any], Callable[[], Any]]

IDLE_SECONDS = 2.0


class Threads(Executor):
    """The latest to rest is the next to work, so those that only a rush needed fall idle and end.

    Python's own pool takes its threads in turn and never ends one. Here the last one stays.
    """

    def __init__(self, most: int, name: str) -> None:
        self._most, self._name = most, name
        self._lock, self._running = Lock(), 0
        self._waiting: deque[Job] = deque()
        self._resting: list[SimpleQueue[Job]] = []

    def submit(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        job: Job = (Future(), partial(work, *args, **kwargs))
        with self._lock:
            if self._resting:
                self._resting.pop().put(job)
            elif self._running < self._most:
                Thread(target=self._work, args=[job], name=self._name, daemon=True).start()
                self._running += 1
            else:
                self._waiting.append(job)
        return job[0]

    def _work(self, job: Job | None) -> None:
        inbox: SimpleQueue[Job] = SimpleQueue()
        while job:
            tell = _run(*job)
            # Before the caller hears, or its next job would find no thread at rest.
            with self._lock:
                if self._waiting:
                    inbox.put(self._waiting.popleft())
                else:
                    self._resting.append(inbox)
            tell()
            job = self._next(inbox)
        connections.close_all()

    def _next(self, inbox: SimpleQueue[Job]) -> Job | None:
        while True:
            try:
                return inbox.get(timeout=IDLE_SECONDS)
            except Empty:
                with self._lock:
                    if inbox in self._resting and self._running > 1:
                        self._resting.remove(inbox)
                        self._running -= 1
                        return None


def _run(future: Future[Any], work: Callable[[], Any]) -> Callable[[], None]:
    """Gives what passes the outcome on."""
    if not future.set_running_or_notify_cancel():
        return lambda: None
    try:
        return partial(future.set_result, work())
    except BaseException as failure:
        return partial(future.set_exception, failure)
