"""How soon a score reaches 500 streams and a browser, and the database connections that it takes.

Run `python -m benchmarks.live [DATABASE_URL]`; the database must be an empty one.
"""

import asyncio
import re
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import psycopg
from playwright.sync_api import sync_playwright

from tests.journeys.hall import Night, until_live
from tests.journeys.site import OPENER, Site

STREAMS = 500
SCORES = 10
OTHERS = """SELECT 1 FROM pg_stat_activity
WHERE datname = current_database() AND pid <> pg_backend_pid()"""


async def to_streams(site: Site, night: Night, database: str) -> list[float]:
    with OPENER.open(f"{night.url}standings/") as page:
        path = re.findall('data-stream="([^"]+)"', page.read().decode())[0]
    streams = [await asyncio.open_connection("127.0.0.1", site.port) for _ in range(STREAMS)]
    for _reader, writer in streams:
        writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())

    async def all_told() -> None:
        await asyncio.gather(*(reader.readuntil(b"data: changed") for reader, _writer in streams))

    await all_told()
    count_connections(database, f"with {STREAMS} streams")
    delays = []
    for table in range(1, SCORES + 1):
        await asyncio.sleep(0.5 + table / 70)  # out of step with the server's poll
        began = time.perf_counter()
        night.score(table)
        await all_told()
        delays.append(time.perf_counter() - began)
    with ThreadPoolExecutor(20) as phones:
        list(phones.map(lambda _: OPENER.open(night.url).close(), range(100)))
    count_connections(database, "after 100 pages, 20 at a time")
    for _reader, writer in streams:
        writer.close()
    return delays


def to_browser(night: Night) -> list[float]:
    delays = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"{night.url}standings/")
        until_live(page)
        for table in range(SCORES + 1, 2 * SCORES + 1):
            time.sleep(1 + table / 70)
            began = time.perf_counter()
            night.score(table)
            rows = "document.querySelectorAll('#standings tbody th').length"
            page.wait_for_function(f"() => {rows} === {4 * table}")
            delays.append(time.perf_counter() - began)
    return delays


def count_connections(database: str, when: str) -> None:
    if database:
        with psycopg.connect(database) as connection:
            rows = connection.execute(OTHERS)
            sys.stdout.write(f"Database connections {when}: {len(rows.fetchall())}\n")


def report(what: str, delays: list[float]) -> None:
    figures = f"median {median(delays):.2f} s, most {max(delays):.2f} s"
    sys.stdout.write(f"From sending a score to {what}: {figures}\n")


def main(database: str = "") -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder, DATABASE_URL=database) as site:
        if database:
            site.run("migrate")
        site.serve()
        night = Night(site, site.club_api("hall"), [f"Player {n}" for n in range(8 * SCORES)])
        night.seat()
        count_connections(database, "with no stream")
        report(f"all {STREAMS} streams", asyncio.run(to_streams(site, night, database)))
        report("the standings in a browser", to_browser(night))


if __name__ == "__main__":
    main(*sys.argv[1:])
