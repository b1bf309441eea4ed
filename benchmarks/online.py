"""Many people play bots at once. Prints how long each waits for their next turn, and the CPU.

Run it from the project's root, on Linux: python -m benchmarks.online [--baseline OTHER_CHECKOUT]
"""

import asyncio
import gzip
import json
import os
import re
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from benchmarks.championship.phones import Line
from tests.faults.client import Api
from tests.faults.stack import Stack
from tests.support.site import Site

THINKING = (3, 7)  # seconds that a person takes for a card
WARMING_UP = 10
QUIET = {"SALAD_LOG": "warnings", "EMAIL_URL": ""}


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)
    bots_cards: int = 0
    errors: int = 0


@dataclass
class Person:
    url: str
    game: str
    token: str
    tally: Tally
    random: Random

    async def ask(self, method: str, path: str, *headers: str, body: bytes = b"") -> Any:
        async with Line(self.url) as line:
            answer = await line.fetch(method, path, *headers, body=body)
        self.tally.errors += answer.status >= 400
        if answer.status not in (200, 201):
            return None
        is_packed = answer.body.startswith(b"\x1f\x8b")
        return json.loads(gzip.decompress(answer.body) if is_packed else answer.body)

    async def play(self) -> None:
        move, legal = await self.await_turn()
        await asyncio.sleep(self.random.uniform(0, THINKING[1]))
        while True:
            began = time.perf_counter()
            await self.send(move, self.random.choice(legal))
            before, (move, legal) = move, await self.await_turn()
            self.tally.waits.append(time.perf_counter() - began)
            self.tally.bots_cards += move - before - 1
            await asyncio.sleep(self.random.uniform(*THINKING))

    async def send(self, move: int, card: str) -> None:
        raise NotImplementedError

    async def await_turn(self) -> tuple[int, list[str]]:
        raise NotImplementedError

    async def follow(self) -> None:
        raise NotImplementedError


class Program(Person):
    """Plays through the API, and asks for its view once a second, in turn or out."""

    def __init__(self, *facts: Any) -> None:
        super().__init__(*facts)
        self.path = f"/api/v1/clubs/hall/games/{self.game}/"
        self.headers = f"Authorization: Bearer {self.token}", "Content-Type: application/json"
        self.view: dict[str, Any] = {"legal": []}
        self.played, self.news = -1, asyncio.Event()

    async def send(self, move: int, card: str) -> None:
        self.played, body = move, json.dumps({"card": card, "move": move}).encode()
        await self.ask("POST", f"{self.path}plays/", *self.headers, body=body)

    async def await_turn(self) -> tuple[int, list[str]]:
        while not (self.view["legal"] and self.view["move"] > self.played):
            self.news.clear()
            await self.news.wait()
        return self.view["move"], self.view["legal"]

    async def follow(self) -> None:
        await asyncio.sleep(self.random.random())
        while True:
            self.view = await self.ask("GET", f"{self.path}view/", *self.headers) or self.view
            self.news.set()
            await asyncio.sleep(1)


class Page(Person):
    """Does what the table's script does, short of drawing and pacing the frames."""

    def __init__(self, *facts: Any) -> None:
        super().__init__(*facts)
        jar = HTTPCookieProcessor()
        browser = build_opener(ProxyHandler({}), jar)
        browser.open(f"{self.url}/p/{self.token}/").close()
        with browser.open(f"{self.url}/play/{self.game}/") as page:
            self.html = page.read().decode()
        cookies = {cookie.name: cookie.value for cookie in jar.cookiejar}
        self.headers = [
            "Cookie: " + "; ".join(f"{name}={value}" for name, value in cookies.items()),
            f"X-CSRFToken: {cookies['csrftoken']}",
            "Accept: application/json",
            "Content-Type: application/x-www-form-urlencoded",
        ]
        form = self.html.partition('<form id="card-table"')[2].partition(">")[0]
        self.form = dict(re.findall(r'(\w+)="([^"]*)"', form))
        self.seen = "version" if "version" in self.form else "stamp"  # as the baseline calls it
        self.news, self.one_at_a_time = asyncio.Event(), asyncio.Lock()

    async def fetch(self, method: str, path: str, body: bytes = b"", version: str = "") -> None:
        async with self.one_at_a_time:
            if version == self.form[self.seen]:
                return
            query = urlencode({"seen": self.form[self.seen], "after": self.form["step"]})
            if news := await self.ask(method, f"{path}?{query}", *self.headers, body=body):
                latest = news["frames"][-1]
                self.form |= {self.seen: news[self.seen], "step": latest["step"]}
                self.html = latest["html"]
                self.news.set()

    async def send(self, move: int, card: str) -> None:
        await self.fetch("POST", self.form["action"], f"card={card}&move={move}".encode())

    async def await_turn(self) -> tuple[int, list[str]]:
        while not (legal := re.findall(r'name="card" value="(..)" data-in-place>', self.html)):
            self.news.clear()
            await self.news.wait()
        return int(re.findall(r'name="move" value="(\d+)"', self.html)[0]), legal

    async def follow(self) -> None:
        async with Line(self.url) as line:
            line.ask("GET", f"{self.form['stream']}?versions")
            while event := await line.reader.readuntil(b"data: changed"):
                version = "".join(re.findall(r"id: (.+)\n", event.decode()))
                await self.fetch("GET", self.form["frames"], version=version)


@contextmanager
def embedded() -> Iterator[Api]:
    with TemporaryDirectory() as folder, Site(folder, REDIS_URL="", SITE_URL="", **QUIET) as site:
        site.create_club("hall")
        site.serve()
        yield Api([site.url], "clubs/hall/", site.clubs["hall"][1])


@contextmanager
def full() -> Iterator[Api]:
    with TemporaryDirectory() as folder, Stack(folder, **QUIET) as stack:
        yield stack.club("hall")


def servers_cpu() -> float:
    """Adds up the CPU seconds of every process that descends from this one."""
    facts = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            facts[path.parent.name] = path.read_text().rpartition(")")[2].split()
    family = [str(os.getpid())]
    for pid in family:
        family += [child for child, row in facts.items() if row[1] == pid]
    ticks = sum(int(figure) for pid in family[1:] for figure in facts[pid][11:15])
    return ticks / os.sysconf("SC_CLK_TCK")


async def watch(people: list[Person], tally: Tally, seconds: int) -> float:
    tasks = [asyncio.create_task(work) for p in people for work in (p.follow(), p.play())]
    await asyncio.sleep(WARMING_UP)
    tally.waits, tally.bots_cards, before = [], 0, servers_cpu()
    ended, _going = await asyncio.wait(tasks, timeout=seconds, return_when="FIRST_EXCEPTION")
    for task in ended:
        task.result()
    return servers_cpu() - before


def measure(api: Api, kind: type[Person], level: str, tables: int, seconds: int) -> str:
    tally, people = Tally(), []
    for number in range(tables):
        player = api("POST", "players/", {"name": f"Player {number}"})["id"]
        token = api("POST", f"players/{player}/links/")["token"]
        seats = [{"player": player}, *[{"bot": level}] * 3]
        game = api("POST", "games/", {"rules": "classic", "mode": "online", "seats": seats})["id"]
        people.append(kind(api.urls[number % len(api.urls)], game, token, tally, Random(number)))
    cpu = asyncio.run(watch(people, tally, seconds))
    waits = f"{median(tally.waits):.2f} s | {quantiles(tally.waits, n=20)[-1]:.2f} s"
    return f"{waits} | {1000 * cpu / tally.bots_cards:.1f} ms | {tally.errors}"


CASES = {"strong": (Program, 50), "medium": (Page, 200)}
STACKS = {"embedded": embedded, "full": full}


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.online", description=__doc__)
    parser.add_argument("--baseline", type=Path, help="another checkout, to run on SQLite first")
    parser.add_argument("--stack", choices=STACKS, help="only this one")
    parser.add_argument("--level", choices=CASES, help="only these bots")
    parser.add_argument("--seconds", type=int, default=40)
    options = parser.parse_args()
    runs = [(name, STACKS[name], Path.cwd()) for name in STACKS if options.stack in (None, name)]
    runs[:0] = [("baseline, embedded", embedded, options.baseline)] if options.baseline else []
    say = sys.stdout.write
    say("| Tables | Site | Median wait | 95% within | CPU for a bot's card | Errors |\n")
    for level, (kind, tables) in CASES.items():
        for name, site, checkout in runs if options.level in (None, level) else ():
            with chdir(checkout), site() as api:
                figures = measure(api, kind, level, tables, options.seconds)
            say(f"| {tables}, `{level}` | {name} | {figures} |\n")
            sys.stdout.flush()


if __name__ == "__main__":
    main()
