"""The two ways to run the product, and the memory that it takes. It reads Linux's /proc."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.championship.club import SLUG
from tests import ROOT
from tests.faults.client import Api
from tests.faults.stack import Stack
from tests.support.site import Site

VARIABLES = {
    "DJANGO_SETTINGS_MODULE": "salad_league.settings",
    "PYTHONPATH": str(ROOT),
    "SALAD_LOG": "warnings",
}


@dataclass(frozen=True)
class Size:
    players: int
    past_games: int
    pages: int


class Running:
    def __init__(self, urls: list[str], web_pid: int, database: str, ways_in: dict) -> None:
        self.urls, self.database = urls, database  # no database's address on SQLite
        self._web_pid = web_pid
        self.api = Api(urls, f"clubs/{SLUG}/", ways_in["token"])
        self.event = f"tournaments/{ways_in['tournament']}/"  # in the API
        self.path: str = ways_in["path"]
        self.organiser: str = ways_in["organiser"]
        self.members: list[str] = ways_in["members"]

    def peak_memory(self) -> float:
        """In MB, of the first web process."""
        status = Path(f"/proc/{self._web_pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024


@contextmanager
def embedded(size: Size) -> Iterator[Running]:
    variables = {"REDIS_URL": "", "SITE_URL": "", "EMAIL_URL": "", **VARIABLES}
    with TemporaryDirectory() as folder, Site(folder, **variables) as site:
        site.run("migrate").check_returncode()
        ways_in = _store_club(site.env, size)
        yield Running([site.url], site.serve().pid, "", ways_in)


@contextmanager
def full(size: Size) -> Iterator[Running]:
    with TemporaryDirectory() as folder, Stack(folder, **VARIABLES) as stack:
        ways_in = _store_club(stack.env, size)
        with stack.postgres.connect(autocommit=True) as connection:
            connection.execute("VACUUM ANALYZE")  # as it would long since have done by itself
        urls = [web.url for web in stack.webs]
        yield Running(urls, stack.webs[0].pid, stack.postgres.url, ways_in)


def _store_club(environment: dict[str, str], size: Size) -> dict:
    sizes = map(str, (size.players, size.past_games, size.pages))
    command = [sys.executable, "-m", "benchmarks.championship.club", *sizes]
    return json.loads(subprocess.check_output(command, env=environment))  # noqa: S603
