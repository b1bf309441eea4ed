"""Reads a request's body before a thread takes it, so that a stalled phone holds none."""

import asyncio
from collections.abc import Awaitable, Callable

from django.conf import settings

from salad_league.core.live.stream import Message, Receive, Send

SILENT_SECONDS = 30.0


class BodyBuffer:
    """Hands on a request once its body has come. An upload is handed on after its first part."""

    def __init__(self, site: Callable[..., Awaitable[None]]) -> None:
        self.site = site

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.site(scope, receive, send)
        body, more = bytearray(), True
        while more and len(body) <= (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0):
            message = await _patiently(receive)
            if message["type"] == "http.disconnect":
                # Half a form can be a valid form, so the site never sees it.
                headers = [(b"connection", b"close"), (b"content-length", b"0")]
                await send({"type": "http.response.start", "status": 408, "headers": headers})
                return await send({"type": "http.response.body"})
            body += message.get("body", b"")
            more = message.get("more_body", False)
        held: list[Message] = [{"type": "http.request", "body": bytes(body), "more_body": more}]

        async def rest() -> Message:
            if held:
                return held.pop()
            if (message := await _patiently(receive))["type"] == "http.disconnect":
                raise ConnectionResetError("The upload was cut short.")
            return message

        return await self.site(scope, rest, send)


async def _patiently(receive: Receive) -> Message:
    try:
        async with asyncio.timeout(SILENT_SECONDS):
            return await receive()
    except TimeoutError:
        return {"type": "http.disconnect"}
