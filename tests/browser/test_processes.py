"""The real command, with real workers: embedded, and on PostgreSQL with Redis."""

import os
import signal
from urllib.parse import urlsplit

import psycopg
import pytest
from django.db import connection

from tests.faults.servers import NotInstalledError, Redis
from tests.support import build
from tests.support.site import Site, eventually


def play_a_round(api):
    created = api("POST", "tournaments/", {"name": "Night", "rules": "classic", "rounds": 1})
    event = f"tournaments/{created['id']}/"
    for name in "ABCD":
        player = api("POST", "players/", {"name": name})["id"]
        entry = api("POST", f"{event}entries/", {"player": player})["id"]
        api("POST", f"{event}entries/{entry}/check-in/")
    api("POST", f"{event}rounds/")
    eventually(lambda: api("GET", f"{event}rounds/1/")["status"] == "draft")
    game = api("POST", f"{event}rounds/1/publish/")["tables"][0]["game"]
    api("POST", f"games/{game}/results/", {"totals": build.totals()})
    return event


def rated(api):
    return len(api("GET", "ratings/")["results"])


def without_sweeps(site, folder):
    """So that only Celery can do the work."""
    (folder / "unswept.py").write_text("from salad_league.settings import *\nSWEEPS = {}\n")
    site.env |= {"DJANGO_SETTINGS_MODULE": "unswept", "PYTHONPATH": str(folder)}


@pytest.fixture
def redis(tmp_path):
    try:
        server = Redis(tmp_path)
    except NotInstalledError as missing:
        pytest.skip(str(missing))
    try:
        server.start()
        yield server
    finally:
        server.stop()


@pytest.fixture
def full_stack(tmp_path, redis, transactional_db):
    """Its database is a copy of the tests' own, which is migrated already and now empty."""
    connection.close(), connection.close_pool()  # nothing may be connected while it is copied
    server, name = os.environ["DATABASE_URL"], f"test_salad_league_stack_{os.getpid()}"
    parts = urlsplit(server)
    own = f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {connection.settings_dict['NAME']}")
        with Site(tmp_path, DATABASE_URL=own, REDIS_URL=redis.url) as site:
            yield site
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.mark.slow
def test_the_embedded_worker_seats_and_rates_and_a_kill_loses_nothing(site, tmp_path):
    without_sweeps(site, tmp_path)
    site.serve()
    api = site.club_api("annex")
    assert site.clubs["annex"][0].startswith(site.url)  # the login link that it printed
    event = play_a_round(api)
    eventually(lambda: rated(api) == 4)
    site.kill()

    server = site.serve()
    rows = api("GET", f"{event}standings/")["results"]
    assert [row["total"] for row in rows] == sorted(build.totals())
    second = site.run("serve", "--port", str(site.port))
    assert (second.returncode, "is in use" in second.stderr) == (1, True)
    server.send_signal(signal.SIGINT)
    assert server.wait(120) == 0
    assert "Traceback" not in site.output + second.stderr


def test_a_separate_worker_seats_and_rates(full_stack, tmp_path):
    without_sweeps(full_stack, tmp_path)
    full_stack.serve()
    full_stack.launch("worker")
    api = full_stack.club_api("hall")
    play_a_round(api)
    assert eventually(lambda: rated(api)) == 4
