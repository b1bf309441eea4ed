"""The ASGI stream, with versions in a dictionary in place of the database."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from functools import wraps

import pytest
from django.core.exceptions import ImproperlyConfigured

from salad_league.core.live import stream, topics, watcher
from salad_league.core.live.stream import BEAT, CHANGED, LiveStreams
from salad_league.core.live.topics import Topic, stream_path

NIGHT, OTHER = Topic("tournament", "night"), Topic("tournament", "other")


def asynchronous(test):
    @wraps(test)
    def run(**fixtures):
        # In a thread, since Playwright keeps a loop running in this one.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, asyncio.wait_for(test(**fixtures), 30)).result()

    return run


class Server:
    def __init__(self):
        self.versions, self.reads, self.failures = {NIGHT: 1, OTHER: 1}, [], 0
        self.app = LiveStreams(None, watcher.Watcher(self.read))

    def read(self, wanted):
        self.reads.append(wanted)
        if self.failures:
            self.failures -= 1
            raise OSError("the database is away")
        return {topic: self.versions[topic] for topic in wanted}

    async def polls(self, how_many):
        goal = len(self.reads) + how_many
        while len(self.reads) < goal:
            await asyncio.sleep(0.001)

    async def open(self, path, method="GET"):
        page = Page(self.app, {"type": "http", "method": method, "path": path})
        page.status = (await page.heard.get())["status"]
        return page


class Page:
    def __init__(self, app, scope):
        self.said, self.heard = asyncio.Queue(), asyncio.Queue()
        self.task = asyncio.create_task(app(scope, self.said.get, self.heard.put))

    async def event(self):
        return (await self.heard.get()).get("body")


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(watcher, "POLL_SECONDS", 0.001)
    monkeypatch.setattr(watcher, "RETRY_SECONDS", 0.001)
    return Server()


@asynchronous
async def test_a_page_hears_of_its_own_topic_only(server):
    page = await server.open(stream_path(NIGHT))
    assert (page.status, await page.event()) == (200, CHANGED)
    server.versions[OTHER] = 2
    await server.polls(3)
    assert page.heard.empty()
    server.versions[NIGHT] = 2
    assert await page.event() == b"data: changed\n\n"


@asynchronous
async def test_five_hundred_pages_share_one_reading(server):
    server.app.capacity = 500
    pages = [await server.open(stream_path(NIGHT)) for _ in range(500)]
    assert {await page.event() for page in pages} == {CHANGED}
    server.versions[NIGHT] = 2
    assert {await page.event() for page in pages} == {CHANGED}
    assert all(read == [NIGHT] for read in server.reads)
    assert (await server.open(stream_path(NIGHT))).status == 503


@asynchronous
async def test_a_page_that_leaves_is_forgotten(server):
    page = await server.open(stream_path(NIGHT))
    page.said.put_nowait({"type": "http.disconnect"})
    await page.task
    assert not server.app.watcher.listeners


@asynchronous
async def test_closing_ends_every_stream_and_takes_no_more(server):
    page = await server.open(stream_path(NIGHT))
    await page.event()
    server.app.close()
    assert await page.heard.get() == {"type": "http.response.body"}
    assert (await server.open(stream_path(NIGHT))).status == 503


@asynchronous
async def test_a_quiet_stream_beats_and_in_the_end_lapses(server, monkeypatch):
    monkeypatch.setattr(stream, "BEAT_SECONDS", 0.01)
    page = await server.open(stream_path(NIGHT))
    while await page.event() != BEAT:
        pass
    assert not page.task.done()
    monkeypatch.setattr(stream, "TOKEN_SECONDS", 0.01)
    lapsing = await server.open(stream_path(NIGHT))
    await lapsing.task
    assert len(server.app.watcher.listeners) == 1


@asynchronous
async def test_streams_outlast_a_database_outage(server, caplog):
    page = await server.open(stream_path(NIGHT))
    await page.event()
    server.failures = 2
    await server.polls(2)
    server.versions[NIGHT] = 2
    assert await page.event() == CHANGED
    assert "the database is away" in caplog.text


@asynchronous
async def test_only_an_address_that_a_page_gave_out_is_served(server, monkeypatch):
    good = stream_path(NIGHT)
    for path in ("/live/", "/live/tournament:night", good.replace("night", "other"), f"{good}é"):
        assert (await server.open(path)).status == 403
    assert (await server.open(good, "POST")).status == 405
    later = time.time() + topics.TOKEN_SECONDS + 2
    monkeypatch.setattr(time, "time", lambda: later)
    expired = await server.open(good)
    assert expired.status == 403
    assert b"expired" in await expired.event()
    assert not server.reads


def test_an_unregistered_kind_is_named():
    with pytest.raises(ImproperlyConfigured, match="weather"):
        stream_path(Topic("weather", "today"))
