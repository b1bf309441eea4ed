"""One club imports while another plays. Prints what the players feel of it.

Run it from the project's root: python -m benchmarks.neighbours [--baseline OTHER_CHECKOUT]
"""

import json
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import Request

from benchmarks.exchange import write_results
from tests.faults.client import Answer, Api
from tests.faults.stack import Stack
from tests.support.site import OPENER, Site, eventually

QUIET = {"SALAD_LOG": "warnings", "EMAIL_URL": ""}
PATIENCE = 900
Clubs = tuple[Api, Api, dict[str, str]]  # one that plays, one that imports, and the settings


class Timed(Api):
    """Notes how long each request takes, and counts those that fail."""

    def __init__(self, api: Api) -> None:
        super().__init__(api.urls, api.prefix, api.token)
        self.times: list[float] = []
        self.errors = 0

    def send(self, *arguments: Any, **options: Any) -> Answer:
        time.sleep(0.05)
        began = time.perf_counter()
        answer = super().send(*arguments, **options)
        self.times.append(time.perf_counter() - began)
        self.errors += answer.status >= 400
        return answer if answer.status < 500 else self.send(*arguments, **options)


@contextmanager
def embedded() -> Iterator[Clubs]:
    with TemporaryDirectory() as folder, Site(folder, REDIS_URL="", SITE_URL="", **QUIET) as site:
        site.create_club("hall")
        site.create_club("large")
        site.serve()
        hall, large = (Api([site.url], f"clubs/{s}/", site.clubs[s][1]) for s in site.clubs)
        yield hall, large, site.env


@contextmanager
def full() -> Iterator[Clubs]:
    with TemporaryDirectory() as folder, Stack(folder, **QUIET) as stack:
        yield stack.club("hall"), stack.club("large"), stack.env


def await_answer(api: Api, path: str, key: str, value: object) -> None:
    eventually(lambda: time.sleep(0.5) or api("GET", path)[key] == value, PATIENCE)


def by_api(clubs: Clubs, file: Path) -> None:
    api = clubs[1]
    url = f"{api.urls[0]}/api/v1/{api.prefix}import-file/?kind=results"
    headers = {"Authorization": f"Bearer {api.token}", "Content-Type": "text/csv"}
    with OPENER.open(Request(url, file.read_bytes(), headers)) as answer:  # noqa: S310
        made = json.load(answer)
    await_answer(api, job := f"imports/{made['id']}/", "status", "preview")
    api("POST", f"{job}confirm/")
    await_answer(api, job, "status", "done")
    await_answer(api, "ratings/status/", "ratings_catching_up", False)


def by_command(clubs: Clubs, file: Path) -> None:
    main = [sys.executable, "-c", "from salad_league.cli import main; main()"]
    command = [*main, "import-results", "large", str(file)]
    subprocess.run(command, env=clubs[2], check=True, capture_output=True)  # noqa: S603


def play_a_round(api: Api) -> float:
    """Checks people in, seats them and enters their totals. Returns how long the draft took."""
    made = api("POST", "tournaments/", {"name": "Night", "rules": "classic"})
    event = f"tournaments/{made['id']}/"
    for number in range(12):
        api("POST", f"{event}entries/", {"name": f"Player {number}", "check_in": True})
    began = time.perf_counter()
    api("POST", f"{event}rounds/")
    eventually(lambda: api("GET", f"{event}rounds/1/")["status"] == "draft", PATIENCE)
    drafted = time.perf_counter() - began
    for table in api("POST", f"{event}rounds/1/publish/")["tables"]:
        api("POST", f"games/{table['game']}/results/", {"totals": [350, 350, 250, 170]})
        api("GET", f"{event}standings/")
    return drafted


def measure(hall: Api, work: Callable[[], None]) -> str:
    play_a_round(hall)  # the first loads what the others need
    alone, timed, drafts = play_a_round(Timed(hall)), Timed(hall), []
    with ThreadPoolExecutor(1) as pool:
        began, importing = time.perf_counter(), pool.submit(work)
        while not importing.done():
            drafts.append(play_a_round(timed))
        importing.result()
    return (
        f"{time.perf_counter() - began:.0f} s | {len(timed.times)} | {timed.errors} | "
        f"{median(timed.times):.2f} s | {max(timed.times):.2f} s | {max(drafts) - alone:.2f} s"
    )


STACKS = {"embedded": embedded, "full": full}
WAYS = {"api": by_api, "command": by_command}


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.neighbours", description=__doc__)
    parser.add_argument("--baseline", type=Path, help="another checkout, to run on SQLite first")
    parser.add_argument("--stack", choices=STACKS, help="only this one")
    parser.add_argument("--way", choices=WAYS, help="only this way to import")
    parser.add_argument("--games", type=int, default=60_000)
    options = parser.parse_args()
    runs = [(name, STACKS[name], Path.cwd()) for name in STACKS if options.stack in (None, name)]
    runs[:0] = [("baseline, embedded", embedded, options.baseline)] if options.baseline else []
    say = sys.stdout.write
    say("| Site | By | Imported and rated | Requests | Errors | Median | Slowest | Draft late |\n")
    with TemporaryDirectory() as folder:
        write_results(file := Path(folder, "results.csv"), options.games)
        for name, site, checkout in runs:
            for way in WAYS if options.way is None else [options.way]:
                with chdir(checkout), site() as clubs:
                    figures = measure(clubs[0], partial(WAYS[way], clubs, file))
                say(f"| {name} | {way} | {figures} |\n")
                sys.stdout.flush()


if __name__ == "__main__":
    main()
