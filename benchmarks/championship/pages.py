"""Times the three pages that a hall reads, just after a score."""

import asyncio
import gzip
import re

from benchmarks.championship.club import ROUNDS, SLUG
from benchmarks.championship.phones import Answer, get
from benchmarks.championship.rounds import Play
from benchmarks.championship.sites import Running

SCORES = 3  # for each page


def paths(site: Running) -> dict[str, str]:
    return {
        "standings": f"{site.path}standings/",
        "seating": f"{site.path}rounds/{ROUNDS}/",
        "ratings": f"/clubs/{SLUG}/ratings/",
    }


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
