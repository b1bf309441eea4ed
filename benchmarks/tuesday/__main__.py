"""Times one club's score, desk and standings: alone, among 30 clubs, and among 300.

Run it from the project's root, on Linux: python -m benchmarks.tuesday
"""

import asyncio
import json
import os
import resource
import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.championship.phones import Line, OpenPage, get, put
from benchmarks.championship.sites import VARIABLES
from games.engine.presets import make_rules
from games.engine.selfplay import random_game
from tests.faults.stack import Stack
from tests.support.site import Site

SIZES = ((1, 1), (30, 3), (300, 30))  # clubs, and how many of them are playing
PHONES = 40
HAND_SECONDS = 180  # a brisk table's
PAUSE = 0.35  # between the watched club's requests
GAMES = [random_game(make_rules(), 4, Random(seed)) for seed in range(2)]


@dataclass
class Running:
    urls: list[str]
    environment: dict[str, str]
    processes: dict[str, int]


@contextmanager
def embedded() -> Iterator[Running]:
    variables = {"REDIS_URL": "", "SITE_URL": "", "EMAIL_URL": "", **VARIABLES}
    with TemporaryDirectory() as folder, Site(folder, **variables) as site:
        yield Running([site.url], site.env, {"serve": site.serve().pid})


@contextmanager
def full() -> Iterator[Running]:
    with TemporaryDirectory() as folder, Stack(folder, **VARIABLES) as stack:
        pids = {name: process.pid for name, process in stack.processes.items()}
        yield Running([web.url for web in stack.webs], stack.env, pids)


async def play(url: str, code: str, written: int, delay: float) -> None:
    """Sends a table's remaining hands. The last gives it a result, which every phone then sees."""
    await asyncio.sleep(delay)
    for hand in GAMES[0].hands[written:]:
        body = {"device": code, "counts": dict(hand.counts)}
        answer = await put(url, f"/api/v1/sheets/{code}/hands/{hand.number}/", body)
        assert answer.status == 200, answer  # noqa: S101
        await asyncio.sleep(HAND_SECONDS)


async def watch(url: str, ways_in: dict[str, Any], rounds: int) -> dict[str, list[float]]:
    """Has the first club's organiser correct a score, and open the desk and the standings."""
    night, cookie = ways_in["nights"][0], ways_in["organiser"]
    route = f"/api/v1/clubs/{night['slug']}/games/{night['scored']}/results/"
    headers = f"Authorization: Bearer {ways_in['token']}", "Content-Type: application/json"
    seconds: dict[str, list[float]] = {"score": [], "desk": [], "standings": []}
    for number in range(rounds):
        body = json.dumps({"totals": GAMES[number % 2].totals, "reason": "Counted again"}).encode()
        for name in seconds:
            if name == "score":
                async with Line(url) as line:
                    answer = await line.fetch("POST", route, *headers, body=body)
            else:
                answer = await get(url, f"{night['path']}{name}/", cookie)
            assert answer.status in (200, 201), answer  # noqa: S101
            seconds[name].append(answer.seconds)
            await asyncio.sleep(PAUSE)
    return seconds


async def evening(site: Running, ways_in: dict[str, Any], rounds: int) -> list[str]:
    random, pages, tables = Random(0), [], []
    for night in ways_in["nights"]:
        urls = [site.urls[number % len(site.urls)] for number in range(PHONES)]
        own = [OpenPage(url, f"{night['path']}standings/", "") for url in urls]
        own.append(OpenPage(random.choice(urls), f"{night['path']}desk/", ways_in["organiser"]))
        await asyncio.gather(*(page.load() for page in own))
        pages += own
        tables += night["tables"].items()
    tasks = [asyncio.create_task(page.follow()) for page in pages]
    while not all(page.is_live for page in pages):
        await asyncio.sleep(0.1)
    for code, written in tables:
        url, delay = random.choice(site.urls), random.uniform(0, HAND_SECONDS)
        tasks.append(asyncio.create_task(play(url, code, written, delay)))
    await watch(site.urls[0], ways_in, 2)  # to warm up
    before = {name: cpu(pid) for name, pid in site.processes.items()}
    seconds = await watch(site.urls[0], ways_in, rounds)
    used = ", ".join(f"{cpu(pid) - before[name]:.1f}" for name, pid in site.processes.items())
    for task in tasks:
        if not task.cancel():
            task.result()  # raises if it failed
    times = [
        f"{1000 * median(s):.0f} ({1000 * quantiles(s, n=20)[-1]:.0f})" for s in seconds.values()
    ]
    memory = max(map(peak_memory, site.processes.values()))
    return [*times, used, f"{memory:.0f} MB", str(sum(page.errors for page in pages))]


def cpu(pid: int) -> float:
    facts = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(facts[11]) + int(facts[12])) / os.sysconf("SC_CLK_TCK")


def peak_memory(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def main() -> None:
    stacks = {"embedded": embedded, "full": full}
    parser = ArgumentParser(prog="python -m benchmarks.tuesday", description=__doc__)
    parser.add_argument("--stack", choices=stacks, help="only this one")
    parser.add_argument("--sizes", type=int, default=len(SIZES), help="only the smallest few")
    parser.add_argument("--rounds", type=int, default=60, help="of the three requests")
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    say = sys.stdout.write
    say("| Site | Clubs | Score, ms | Desk | Standings | CPU seconds | Memory | Errors |\n")
    for name in [options.stack] if options.stack else stacks:
        with stacks[name]() as site:
            for size in SIZES[: options.sizes]:
                command = [sys.executable, "-m", "benchmarks.tuesday.clubs", *map(str, size)]
                ways_in = json.loads(subprocess.check_output(command, env=site.environment))  # noqa: S603
                figures = asyncio.run(evening(site, ways_in, options.rounds))
                say(f"| {name} | {size[0]}, {size[1]} playing | {' | '.join(figures)} |\n")
                sys.stdout.flush()


if __name__ == "__main__":
    main()
