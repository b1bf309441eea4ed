"""What the three pages that a hall reads cost: unchanged, and just after a score."""

import asyncio
import gzip
import re
from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median

from benchmarks.championship.club import ROUNDS, SLUG
from benchmarks.championship.phones import Answer, Line, get
from benchmarks.championship.rounds import Play
from benchmarks.championship.sites import Running

REQUESTS, PASSES = 400, 3
SCORES = 3  # for each page


def paths(site: Running) -> dict[str, str]:
    return {
        "standings": f"{site.path}standings/",
        "seating": f"{site.path}rounds/{ROUNDS}/",
        "ratings": f"/clubs/{SLUG}/ratings/",
    }


async def unchanged(site: Running) -> dict[tuple[str, str], float]:
    """CPU seconds a request, by page and visitor. The pages take turns with the bare view."""
    visitors = {"stranger": cycle([""]), "member": cycle(site.members)}
    asked = {"bare": "/bare/", **paths(site)}
    cases = {(name, who): path for who in visitors for name, path in asked.items()}
    passes = [
        {case: await _cpu(site, path, visitors[case[1]]) for case, path in cases.items()}
        for _ in range(PASSES)
    ]
    return {case: median(each[case] for each in passes) for case in cases}


async def _cpu(site: Running, path: str, cookies: Iterator[str]) -> float:
    async with Line(site.urls[0]) as line:
        await _repeat(line, path, islice(cookies, 5))
        before = site.cpu()
        await _repeat(line, path, islice(cookies, REQUESTS))
        return (site.cpu() - before) / REQUESTS


async def _repeat(line: Line, path: str, cookies: Iterator[str]) -> None:
    for cookie in cookies:
        line.cookie = cookie
        if (status := (await line.fetch("GET", path)).status) != 200:
            raise SystemExit(f"{path} answered {status}")


async def after_a_score(play: Play, scores: int = SCORES) -> dict[str, list[float]]:
    """Seconds to the whole answer, for the first member to ask."""
    site, seconds = play.site, {}
    for name, path in paths(site).items():
        seconds[name] = []
        for _ in range(scores):
            # The ratings take two pages, and a whole table may be on the second.
            rest = [f"{path}?page=2"] if name == "ratings" else []
            before = await _fetch(site, path, *rest)
            await asyncio.sleep(0.3)
            play.score()
            while name == "ratings" and site.api("GET", "ratings/status/")["ratings_catching_up"]:
                await asyncio.sleep(0.02)
            after = await _fetch(site, path, *rest)
            if _rows(after) == _rows(before):
                raise SystemExit(f"{path} did not show the score")
            seconds[name].append(after[0].seconds)
    return seconds


async def _fetch(site: Running, *paths: str) -> list[Answer]:
    return [await get(site.urls[0], path, site.members[0]) for path in paths]


def _rows(answers: list[Answer]) -> list[bytes]:
    text = b"".join(gzip.decompress(answer.body) for answer in answers)
    return re.findall(rb"data-player=.*?</(?:tr|li)>", text)
