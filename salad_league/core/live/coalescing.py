"""Coalesces the polls that every open page sends after a score, so that threads stay free."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field

from salad_league.core.live.stream import Message, Receive, Send

AT_ONCE = 2  # of those that are answered singly, so that a score never queues behind them
MAX_WAIT = 10.0  # seconds; a page would soon give up, and its answer be made for nobody

_TOO_BUSY: list[Message] = [
    {"type": "http.response.start", "status": 503, "headers": [(b"content-length", b"0")]},
    {"type": "http.response.body"},
]
_VARYING = (b"host", b"accept-language", b"accept-encoding", b"x-forwarded-proto")


@dataclass
class _Flight:
    """Tracks one shared poll. Whoever asks in mid-answer waits for the next, which is fresh."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    following: asyncio.Task[list[Message]] | None = None


class RequestCoalescer:
    """Gives identical anonymous polls one answer. Other polls are answered a few at a time."""

    def __init__(self, site: Callable[..., Awaitable[None]]) -> None:
        self.site = site
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._flights: dict[Hashable, _Flight] = {}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if _is_poll(scope):
            for message in await self._answer(scope):
                await send(message)
        else:
            await self.site(scope, receive, send)

    async def _answer(self, scope: Message) -> list[Message]:
        if not any(name in (b"authorization", b"cookie") for name, _value in scope["headers"]):
            answer = await asyncio.shield(self._shared(scope))
            if b"set-cookie" not in dict(answer[0]["headers"]):
                return answer
        try:
            async with asyncio.timeout(MAX_WAIT):
                await self._slots.acquire()
        except TimeoutError:
            return _TOO_BUSY
        try:
            return await self._ask(scope)
        finally:
            self._slots.release()

    def _shared(self, scope: Message) -> asyncio.Task[list[Message]]:
        said = tuple(header for header in scope["headers"] if header[0] in _VARYING)
        key = (scope["scheme"], scope["path"], scope["query_string"], said)
        if (flight := self._flights.get(key)) is None:
            flight = self._flights[key] = _Flight()
        if flight.following is None:
            flight.following = asyncio.create_task(self._in_turn(key, scope))
        return flight.following

    async def _in_turn(self, key: Hashable, scope: Message) -> list[Message]:
        flight = self._flights[key]
        async with flight.turn:
            flight.following = None
            try:
                return await self._ask(scope)
            finally:
                if flight.following is None:
                    del self._flights[key]

    async def _ask(self, scope: Message) -> list[Message]:
        """Collects the whole answer, so that a slow phone holds up nobody while it is sent."""
        messages: list[Message] = []

        async def no_body() -> Message:
            return {"type": "http.request"}

        async def keep(message: Message) -> None:
            messages.append(message)

        await self.site(scope, no_body, keep)
        start, *parts = messages
        return [start, {"type": "http.response.body", "body": b"".join(p["body"] for p in parts)}]


def _is_poll(scope: Message) -> bool:
    if scope["type"] != "http" or scope["method"] != "GET":
        return False
    if (b"x-urgent", b"true") in scope["headers"]:  # the desk does not wait for the hall
        return False
    has_version = b"&seen=" in b"&" + scope["query_string"]
    return has_version and (b"hx-request", b"true") in scope["headers"]
