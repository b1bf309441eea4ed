"""Polls the database once for all of a process's listeners."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import connection

from salad_league.core.live.topics import Topic, read_versions

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.15
RETRY_SECONDS = 2.0
UNREAD = object()

Reader = Callable[[list[Topic]], dict[Topic, object]]


@dataclass(eq=False)
class Listener:
    """Waits for a topic to change. Changes that come faster than it is served fold into one."""

    topic: Topic
    version: object = UNREAD
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class Watcher:
    def __init__(self, read: Reader = read_versions) -> None:
        self.listeners: set[Listener] = set()
        self._read = read
        self._thread = ThreadPoolExecutor(1, "live")  # and so one database connection
        self._task: asyncio.Task[None] | None = None

    @contextmanager
    def listen(self, topic: Topic) -> Iterator[Listener]:
        """Adds a listener. The first reading wakes it too, since its page may already be stale."""
        self.listeners.add(listener := Listener(topic))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._watch())
        try:
            yield listener
        finally:
            self.listeners.discard(listener)

    async def _watch(self) -> None:
        while self.listeners:
            began = time.monotonic()
            try:
                await self._poll()
            except Exception:
                logger.exception("Live pages cannot be told of changes; trying again")
                self._thread.submit(lambda: connection.close())  # that thread's own connection
                await asyncio.sleep(RETRY_SECONDS)
            else:
                # A slow database is not kept busy more than half of the time.
                await asyncio.sleep(max(POLL_SECONDS, time.monotonic() - began))

    async def _poll(self) -> None:
        listeners = list(self.listeners)
        topics = list({listener.topic for listener in listeners})
        versions = await asyncio.wrap_future(self._thread.submit(self._read, topics))
        for listener in listeners:
            if listener.version != versions[listener.topic]:
                listener.version = versions[listener.topic]
                listener.woken.set()
