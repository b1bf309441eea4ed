"""One club does long work while another plays. Prints what the players feel of it.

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
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import Request

from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink

from benchmarks.exchange import write_results
from tests.faults.client import Answer, Api
from tests.faults.servers import reserved_port
from tests.faults.stack import Stack
from tests.support.site import OPENER, Site, eventually

QUIET = {"SALAD_LOG": "warnings"}
PATIENCE = 900
LETTERS = 2000


class Large:
    """The club that does long work. Each piece of work needs the ones before it."""

    def __init__(self, api: Api, environment: dict[str, str], folder: Path) -> None:
        self.api, self.environment, self.folder = api, environment, folder

    def work(self, games: int) -> Iterator[tuple[str, Callable[[], None]]]:
        write_results(results := self.folder / "results.csv", games)
        yield "Import and rate", partial(self.import_file, "results", results.read_bytes())
        yield "Merge and rate again", self.merge
        yield "Export an archive", self.export
        yield "Restore with `--replace`", self.replace
        roster = "".join(f"Member {n},member{n}@example.org\n" for n in range(LETTERS))
        self.import_file("players", f"name,email\n{roster}".encode())
        yield f"Mail {LETTERS:,} players", self.mail
        yield "Undo the import", self.undo

    def import_file(self, kind: str, data: bytes) -> None:
        url = f"{self.api.urls[0]}/api/v1/{self.api.prefix}import-file/?kind={kind}"
        headers = {"Authorization": f"Bearer {self.api.token}", "Content-Type": "text/csv"}
        with OPENER.open(Request(url, data, headers)) as answer:  # noqa: S310
            job = f"imports/{json.load(answer)['id']}/"
        self.await_answer(job, "status", "preview")
        self.api("POST", f"{job}confirm/")
        self.await_answer(job, "status", "done")
        self.await_ratings()

    def merge(self) -> None:
        keep = self.api("POST", "players/", {"name": "Kept"})["id"]
        duplicate = self.api("GET", "players/?search=Player&limit=1")["results"][0]["id"]
        self.api("POST", "merges/", {"keep": keep, "duplicate": duplicate})
        self.await_ratings()

    def export(self) -> None:
        export = f"exports/{self.api('POST', 'exports/', {'kind': 'archive'})['id']}/"
        self.await_answer(export, "ready", True)
        url = f"{self.api.urls[0]}/api/v1/{self.api.prefix}{export}file/"
        headers = {"Authorization": f"Bearer {self.api.token}"}
        with OPENER.open(Request(url, headers=headers)) as answer:  # noqa: S310
            (self.folder / "archive").write_bytes(answer.read())

    def replace(self) -> None:
        main = [sys.executable, "-c", "from salad_league.cli import main; main()"]
        command = [*main, "restore", str(self.folder / "archive"), "--replace"]
        subprocess.run(command, env=self.environment, check=True, stdout=subprocess.DEVNULL)  # noqa: S603
        self.await_ratings()

    def mail(self) -> None:
        news = {"subject": "Snow", "mail": True, "with_lapsed": True}
        assert self.api("POST", "news/", news)["letters"] == LETTERS  # noqa: S101
        time.sleep(15)  # in which the letters are written, and sent or held back

    def undo(self) -> None:
        [job] = self.api.all("imports/?kind=results")
        self.api("POST", f"imports/{job['id']}/undo/")
        self.await_answer(f"imports/{job['id']}/", "status", "undone")
        self.await_ratings()

    def await_ratings(self) -> None:
        self.await_answer("ratings/status/", "ratings_catching_up", False)

    def await_answer(self, path: str, key: str, value: object) -> None:
        eventually(lambda: time.sleep(0.5) or self.api("GET", path)[key] == value, PATIENCE)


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
def embedded(variables: dict[str, str]) -> Iterator[tuple[Api, Large]]:
    with TemporaryDirectory() as folder, Site(folder, REDIS_URL="", **variables) as site:
        site.create_club("hall")
        site.create_club("large")
        site.serve()
        hall, large = (Api([site.url], f"clubs/{s}/", site.clubs[s][1]) for s in site.clubs)
        yield hall, Large(large, site.env, Path(folder))


@contextmanager
def full(variables: dict[str, str]) -> Iterator[tuple[Api, Large]]:
    with TemporaryDirectory() as folder, Stack(folder, **variables) as stack:
        yield stack.club("hall"), Large(stack.club("large"), stack.env, Path(folder))


@contextmanager
def mail_server() -> Iterator[dict[str, str]]:
    """Takes letters on loopback and drops them. Gives the variables that lead a site to it."""
    server = Controller(Sink(), "127.0.0.1", port := reserved_port())
    server.start()
    try:
        yield {"EMAIL_URL": f"smtp://127.0.0.1:{port}", "SITE_URL": "http://127.0.0.1"}
    finally:
        server.stop()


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
        began, working = time.perf_counter(), pool.submit(work)
        while not working.done():
            drafts.append(play_a_round(timed))
        working.result()
    return (
        f"{time.perf_counter() - began:.0f} s | {len(timed.times)} | {timed.errors} | "
        f"{median(timed.times):.2f} s | {max(timed.times):.2f} s | {max(drafts) - alone:.2f} s"
    )


STACKS = {"embedded": embedded, "full": full}


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.neighbours", description=__doc__)
    parser.add_argument("--baseline", type=Path, help="another checkout, to import on SQLite first")
    parser.add_argument("--stack", choices=STACKS, help="only this one")
    parser.add_argument("--games", type=int, default=60_000)
    options = parser.parse_args()
    runs = [(name, STACKS[name], None) for name in STACKS if options.stack in (None, name)]
    runs[:0] = [("baseline, embedded", embedded, options.baseline)] if options.baseline else []
    say = sys.stdout.write
    say("| Site | Work | Done in | Requests | Errors | Median | Slowest | Draft late |\n")
    for name, site, baseline in runs:
        with chdir(baseline or "."), mail_server() as mail, site(QUIET | mail) as (hall, large):
            for title, work in islice(large.work(options.games), 1 if baseline else None):
                say(f"| {name} | {title} | {measure(hall, work)} |\n")
                sys.stdout.flush()


if __name__ == "__main__":
    main()
