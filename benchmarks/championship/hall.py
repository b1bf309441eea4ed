"""Members with the standings open, while scores and hands come in."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from random import Random

import psycopg

from benchmarks.championship.phones import Answer, OpenPage, put, read
from benchmarks.championship.rounds import CLASSIC, Play
from benchmarks.championship.sites import Running
from games.engine.selfplay import random_game

WINDOW = 10  # seconds in which every table sends a hand
PATIENCE = 60
OTHERS = """SELECT count(*) FROM pg_stat_activity
WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"""


@dataclass
class Watched:
    seconds: list[float] = field(default_factory=list)  # until the last page had each score
    confirmed: list[float] = field(default_factory=list)  # until the desk had each answer
    connections: list[int] = field(default_factory=list)


@asynccontextmanager
async def open_pages(
    site: Running, count: int, *, desk: bool = False
) -> AsyncIterator[list[OpenPage]]:
    path, urls = f"{site.path}standings/", site.urls
    pages = [
        OpenPage(urls[n % len(urls)], path, cookie) for n, cookie in enumerate(site.members[:count])
    ]
    if desk:
        pages.append(OpenPage(urls[0], f"{site.path}desk/", site.organiser))
    for start in range(0, len(pages), 25):
        await asyncio.gather(*(page.load() for page in pages[start : start + 25]))
    following = [asyncio.create_task(page.follow()) for page in pages]
    await _until(lambda: all(page.is_live for page in pages))
    await asyncio.sleep(5)
    yield pages
    if any(task.done() for task in following) or any(page.errors for page in pages):
        raise SystemExit("An open page met an error")
    for task in following:
        task.cancel()
    await asyncio.wait(following)


async def watch_scores(play: Play, pages: list[OpenPage], scores: int) -> Watched:
    watched = Watched()
    counting = asyncio.create_task(_count_connections(play.site, watched.connections))
    for number in range(scores):
        await asyncio.sleep(2.5 + number / 31)  # out of step with the server's poll
        began = time.perf_counter()
        await play.score_meanwhile()
        watched.confirmed.append(time.perf_counter() - began)
        await _until(lambda began=began: all(page.arrived > began for page in pages))
        for body in {page.body for page in pages}:
            if not re.search(rf"\b{len(play.unscored)} games? (are|is) still", read(body)[1]):
                raise SystemExit("A page was sent standings without the score")
        watched.seconds.append(max(page.arrived for page in pages) - began)
    counting.cancel()
    return watched


async def send_hands(play: Play) -> list[Answer]:
    """Each table's first, by its sheet's code, at a random moment."""
    site, rng = play.site, Random(0)
    codes = [site.api("GET", f"games/{game}/")["code"] for game, _totals in play.unscored]
    counts = dict(random_game(CLASSIC, 4, rng).hands[0].counts)

    async def send(number: int, code: str, delay: float) -> Answer:
        await asyncio.sleep(delay)
        url, hand = site.urls[number % len(site.urls)], {"device": str(number), "counts": counts}
        return await put(url, f"/api/v1/sheets/{code}/hands/1/", hand)

    return await asyncio.gather(*(send(*each, rng.uniform(0, WINDOW)) for each in enumerate(codes)))


async def _count_connections(site: Running, counts: list[int]) -> None:
    if site.database:
        async with await psycopg.AsyncConnection.connect(site.database, autocommit=True) as own:
            while True:
                [count] = await (await own.execute(OTHERS)).fetchone()
                counts.append(count)
                await asyncio.sleep(0.05)


async def _until(holds: Callable[[], bool]) -> None:
    async with asyncio.timeout(PATIENCE):
        while not holds():
            await asyncio.sleep(0.02)
