"""Lets the strong bot think in processes of its own.

In a thread, each of its thousands of small NumPy steps would wait for Python's lock behind whatever
request is being served, so that people who poll would starve their own bots.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

PROCESSES = 2  # each is started when it is first needed


def think(work: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> Future[T]:
    """Starts a pure function in another process."""
    try:
        return _pool().submit(work, *arguments, **options)
    except BrokenProcessPool:  # one of them was killed
        _pool.cache_clear()
        return _pool().submit(work, *arguments, **options)


@cache
def _pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(PROCESSES, multiprocessing.get_context("spawn"), _follow_parent)


def _follow_parent() -> None:
    """Ends this process with the site's, however that ends, and not before."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def leave() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(0)

    threading.Thread(target=leave, daemon=True).start()
