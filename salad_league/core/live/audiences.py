"""Who may share an answer with whom. Everyone who asks at once is looked up at once."""

import asyncio
import logging
from collections import defaultdict
from concurrent.futures import Executor

from django.conf import settings
from django.db import close_old_connections
from django.http import parse_cookie
from django.utils.module_loading import import_string

from salad_league.core.live.stream import Message

logger = logging.getLogger(__name__)

AUDIENCE = "X-Audience"  # on an answer that is the same for all of that audience

Asker = tuple[str, str]  # a page's path, and a session's key


class Audiences:
    def __init__(self, threads: Executor) -> None:
        self._threads = threads
        self._turn = asyncio.Lock()
        self._waiting: set[Asker] = set()
        self._following: asyncio.Task[dict[Asker, str]] | None = None

    async def of(self, scope: Message) -> str:
        """As read after the request arrived. Nothing, for a visitor who must ask alone."""
        cookies = [value for name, value in scope["headers"] if name == b"cookie"]
        if len(cookies) != 1:
            return ""
        key = parse_cookie(cookies[0].decode("latin-1")).get(settings.SESSION_COOKIE_NAME, "")
        if not key.isalnum():
            return ""
        self._waiting.add(asker := (scope["path"], key))
        if self._following is None:
            self._following = asyncio.create_task(self._in_turn())
        return (await asyncio.shield(self._following)).get(asker, "")

    async def _in_turn(self) -> dict[Asker, str]:
        async with self._turn:
            askers, self._waiting, self._following = self._waiting, set(), None
            try:
                return await asyncio.wrap_future(self._threads.submit(_read, askers))
            except Exception:
                logger.exception("Open pages cannot be sorted by audience; each asks alone")
                return {}


def _read(askers: set[Asker]) -> dict[Asker, str]:
    close_old_connections()  # as before any request
    read, keys_of = import_string(settings.LIVE_AUDIENCES), defaultdict(list)
    for path, key in askers:
        keys_of[path].append(key)
    return {
        (path, key): audience
        for path, keys in keys_of.items()
        for key, audience in read(path, keys).items()
    }
