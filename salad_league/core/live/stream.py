"""Serves server-sent events as raw ASGI, so a stream holds no thread or database connection."""

import asyncio
import os
import time
from collections.abc import Awaitable, Callable
from typing import Any

from salad_league.core.errors import Refusal
from salad_league.core.live.topics import PREFIX, TOKEN_SECONDS, topic_of
from salad_league.core.live.watcher import Listener, Watcher

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

BEAT_SECONDS = 15.0  # keeps proxies from hanging up, and lets a page notice a dead line
CHANGED, BEAT = b"data: changed\n\n", b"data: beat\n\n"
HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),  # or nginx holds events back
]


def max_streams() -> int:
    """Allows streams half of the process's open files, so that pages can still be served."""
    files = os.sysconf("SC_OPEN_MAX") if hasattr(os, "sysconf") else 1024
    return min(files // 2, 10_000) if files > 0 else 10_000


class LiveStreams:
    """Answers under /live/, and hands everything else to the site."""

    def __init__(self, site: Callable[..., Awaitable[None]], watcher: Watcher) -> None:
        self.site = site
        self.watcher = watcher
        self.capacity = max_streams()
        self.closed = False

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith(PREFIX):
            return await self.site(scope, receive, send)
        if scope["method"] != "GET":
            return await _refuse(send, 405, "A stream can only be read.", (b"allow", b"GET"))
        try:
            topic = topic_of(scope["path"].removeprefix(PREFIX))
        except Refusal as refusal:
            return await _refuse(send, refusal.status, refusal.message)
        if self.closed or len(self.watcher.listeners) >= self.capacity:
            return await _refuse(send, 503, "No stream is free. Pages poll meanwhile.")
        with self.watcher.listen(topic) as listener:
            await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
            await self._tell(listener, receive, send, scope.get("query_string") == b"versions")
        return await send({"type": "http.response.body"})

    def close(self) -> None:
        """Ends every stream, so that the server need not wait for them in order to stop."""
        self.closed = True
        for listener in self.watcher.listeners:
            listener.woken.set()

    async def _tell(self, listener: Listener, receive: Receive, send: Send, named: bool) -> None:
        """Sends the events. A `named` one has the version as its id, which a page may have."""
        ends = time.monotonic() + TOKEN_SECONDS  # then its page must pass the access check again
        gone = asyncio.create_task(_disconnection(receive))
        gone.add_done_callback(lambda _: listener.woken.set())
        try:
            while time.monotonic() < ends:
                event = await _next_event(listener)
                if self.closed or gone.done():
                    break
                if named and event == CHANGED:
                    event = f"id: {listener.version}\n".encode() + event
                await send({"type": "http.response.body", "body": event, "more_body": True})
        finally:
            gone.cancel()


async def _next_event(listener: Listener) -> bytes:
    try:
        async with asyncio.timeout(BEAT_SECONDS):
            await listener.woken.wait()
    except TimeoutError:
        return BEAT
    listener.woken.clear()
    return CHANGED


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _refuse(send: Send, status: int, reason: str, *extra: tuple[bytes, bytes]) -> None:
    headers = [(b"content-type", b"text/plain"), (b"cache-control", b"no-store"), *extra]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": f"{reason}\n".encode()})
