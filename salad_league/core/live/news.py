"""After a score, every open page asks for news at once. This keeps the rush from the threads."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field

from salad_league.core.live.audiences import AUDIENCE, Audiences
from salad_league.core.live.stream import Message, Receive, Send

AT_ONCE = 2  # of those that are answered singly, so that a score never queues behind them
LONGEST_WAIT = 10.0  # seconds; a page would soon give up, and its answer be made for nobody

_TOO_BUSY: list[Message] = [
    {"type": "http.response.start", "status": 503, "headers": [(b"content-length", b"0")]},
    {"type": "http.response.body"},
]
_STRANGERS = "strangers"
_VARYING = (b"host", b"accept-language", b"accept-encoding", b"x-forwarded-proto")


@dataclass
class _Question:
    """Whoever asks while an answer is being made waits for the next, which is not out of date."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    following: asyncio.Task[list[Message]] | None = None


class News:
    """Those of one audience who ask the same at once get the answer that the site made for one."""

    def __init__(
        self, site: Callable[..., Awaitable[None]], audiences: Audiences | None = None
    ) -> None:
        self.site = site
        self._audiences = audiences
        self._lane = asyncio.Semaphore(AT_ONCE)
        self._questions: dict[Hashable, _Question] = {}

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if _asks_for_news(scope):
            for message in await self._answer(scope):
                await send(message)
        else:
            await self.site(scope, receive, send)

    async def _answer(self, scope: Message) -> list[Message]:
        if audience := await self._audience_of(scope):
            answer = await asyncio.shield(self._shared(scope, audience))
            if _is_for(audience, answer):
                return answer
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await self._lane.acquire()
        except TimeoutError:
            return _TOO_BUSY
        try:
            return await self._ask(scope)
        finally:
            self._lane.release()

    async def _audience_of(self, scope: Message) -> str:
        sent = dict(scope["headers"])
        if b"authorization" in sent:
            return ""
        if b"cookie" not in sent:
            return _STRANGERS
        return await self._audiences.of(scope) if self._audiences and b"x-shared" in sent else ""

    def _shared(self, scope: Message, audience: str) -> asyncio.Task[list[Message]]:
        said = tuple(header for header in scope["headers"] if header[0] in _VARYING)
        key = (audience, scope["scheme"], scope["path"], scope["query_string"], said)
        if (question := self._questions.get(key)) is None:
            question = self._questions[key] = _Question()
        if question.following is None:
            question.following = asyncio.create_task(self._in_turn(key, scope))
        return question.following

    async def _in_turn(self, key: Hashable, scope: Message) -> list[Message]:
        question = self._questions[key]
        async with question.turn:
            question.following = None
            try:
                return await self._ask(scope)
            finally:
                if question.following is None:
                    del self._questions[key]

    async def _ask(self, scope: Message) -> list[Message]:
        """The whole answer, so that a slow phone holds up nobody while it is sent."""
        messages: list[Message] = []

        async def no_body() -> Message:
            return {"type": "http.request"}

        async def keep(message: Message) -> None:
            messages.append(message)

        await self.site(scope, no_body, keep)
        start, *parts = messages
        return [start, {"type": "http.response.body", "body": b"".join(p["body"] for p in parts)}]


def _is_for(audience: str, answer: list[Message]) -> bool:
    """What was made with somebody's session is theirs alone, unless the site says otherwise."""
    said = dict(answer[0]["headers"])
    is_named = said.get(AUDIENCE.lower().encode()) == audience.encode()
    return b"set-cookie" not in said and (is_named or audience == _STRANGERS)


def _asks_for_news(scope: Message) -> bool:
    if scope["type"] != "http" or scope["method"] != "GET":
        return False
    if (b"x-urgent", b"true") in scope["headers"]:  # the desk does not wait for the hall
        return False
    has_stamp = b"&seen=" in b"&" + scope["query_string"]
    return has_stamp and (b"hx-request", b"true") in scope["headers"]
