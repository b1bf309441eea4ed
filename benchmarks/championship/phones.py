"""As little of a browser as can stand for a phone, so that 500 fit beside the server."""

import asyncio
import gzip
import json
import re
import time
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

MIN_REST, MAX_REST, URGENT_REST = 0.15, 2.0, 4  # as in live.js


@dataclass(frozen=True)
class Answer:
    status: int
    body: bytes  # as sent
    seconds: float


class Line:
    """One connection. A phone opens a new one for nearly every request."""

    def __init__(self, url: str, cookie: str = "") -> None:
        self.address, self.cookie = urlsplit(url), cookie

    async def __aenter__(self) -> "Line":
        where = self.address.hostname, self.address.port
        self.reader, self.writer = await asyncio.open_connection(*where, limit=2**22)
        return self

    async def __aexit__(self, *_: object) -> None:
        self.writer.close()

    def ask(self, method: str, path: str, *headers: str, body: bytes = b"") -> None:
        lines = [f"{method} {path} HTTP/1.1", f"Host: {self.address.netloc}", *headers]
        lines += ["Accept-Encoding: gzip", "Accept-Language: en", f"Content-Length: {len(body)}"]
        lines += [f"Cookie: {self.cookie}"] if self.cookie else []
        self.writer.write("\r\n".join([*lines, "", ""]).encode() + body)

    async def fetch(self, method: str, path: str, *headers: str, body: bytes = b"") -> Answer:
        began = time.perf_counter()
        self.ask(method, path, *headers, body=body)
        head = await self.reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head)
        content = await self.reader.readexactly(int(length[1]) if length else 0)
        return Answer(int(head[9:12]), content, time.perf_counter() - began)


async def get(url: str, path: str, cookie: str = "", *headers: str) -> Answer:
    async with Line(url, cookie) as line:
        return await line.fetch("GET", path, *headers)


async def put(url: str, path: str, body: object) -> Answer:
    async with Line(url) as line:
        kind = "Content-Type: application/json"
        return await line.fetch("PUT", path, kind, body=json.dumps(body).encode())


@lru_cache(maxsize=16)  # real phones each unpack their own, on a processor of their own
def read(body: bytes) -> tuple[dict[str, str], str]:
    """What a live page says of itself, and its text."""
    text = gzip.decompress(body).decode()
    [poll] = re.findall('<div id="poll"[^>]+', text)
    return dict(re.findall(r'data-(\w+)(?:="([^"]*)")?', poll)), text


class OpenPage:
    """Does what live.js does, short of drawing."""

    def __init__(self, url: str, path: str, cookie: str) -> None:
        self.url, self.path, self.cookie = url, path, cookie
        self.body, self.arrived, self.errors = b"", 0.0, 0
        self.is_live, self._changed = False, asyncio.Event()

    async def load(self) -> None:
        self._show(await get(self.url, self.path, self.cookie))

    async def follow(self) -> None:
        async with Line(self.url) as line, asyncio.TaskGroup() as group:
            line.ask("GET", self._poll["stream"])
            group.create_task(self._keep_asking())
            while await line.reader.readuntil(b"data: changed"):
                self._changed.set()

    async def _keep_asking(self) -> None:
        while await self._changed.wait():
            self._changed.clear()
            cookie = "" if "public" in self._poll else self.cookie
            news = f"{self.path}?seen={self._poll['seen']}"
            hints = ["X-Urgent: true"] if "urgent" in self._poll else []
            self._show(answer := await get(self.url, news, cookie, "HX-Request: true", *hints))
            self.is_live = True
            rest = answer.seconds * (URGENT_REST if "urgent" in self._poll else 1)
            await asyncio.sleep(min(max(rest, MIN_REST), MAX_REST))

    def _show(self, answer: Answer) -> None:
        if answer.status == 200:
            self.body, self.arrived = answer.body, time.perf_counter()
            self._poll = read(answer.body)[0]
        self.errors += answer.status not in (200, 204)
