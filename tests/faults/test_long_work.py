"""kill -9 of a command between two steps of long work, on SQLite. Nothing of it may show."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.site import eventually
from tests.support.spreadsheets import LONG

# Runs a command that ends, as if killed, on calling the function that it is told.
DYING = """
import os, sys, django
from unittest.mock import patch
from salad_league.cli import main
os.environ["DJANGO_SETTINGS_MODULE"] = "salad_league.settings"
django.setup()
with patch(sys.argv.pop(1), lambda *arguments, **options: os.kill(os.getpid(), 9)):
    main()
"""
GAMES = "SELECT slug, count(*) FROM games_game JOIN clubs_club c ON c.id = club_id GROUP BY slug"
HIDDEN = "SELECT slug FROM clubs_club WHERE slug LIKE '~%'"


@pytest.fixture
def site(new_site, tmp_path):
    with new_site(tmp_path, REDIS_URL="", SITE_URL="", EMAIL_URL="") as site:
        yield site


def rows(site, query):
    with closing(sqlite3.connect(Path(site.env["SALAD_DATA_DIR"], "salad-league.sqlite3"))) as db:
        return db.execute(query).fetchall()


def killed(site, at, *arguments):
    ended = subprocess.run([sys.executable, "-c", DYING, at, *arguments], env=site.env, timeout=120)
    assert ended.returncode == -9


def test_killed_work_shows_nothing_and_is_cleared_away(site, tmp_path):
    (file := tmp_path / "results.csv").write_text(LONG, encoding="utf-8")
    importing = ("import-results", "hall", str(file))
    killed(site, "tournaments.spreadsheets.services.storing.take_over_games", *importing)
    assert rows(site, GAMES) == [("~import-1", 2)]
    assert "Added 2 games" in site.run(*importing).stdout
    assert (rows(site, GAMES), rows(site, HIDDEN)) == ([("hall", 2)], [])

    site.run("export", "hall", archive := str(tmp_path / "hall.gz")).check_returncode()
    before = rows(site, "SELECT id, public_id, club_id FROM games_game")
    at = "tournaments.archive.services.restoring._ask_for_ratings"  # the clubs have been swapped
    killed(site, at, "restore", archive, "--replace")
    assert rows(site, GAMES) == [("hall", 2), ("~restore", 2)]

    site.serve()
    eventually(lambda: not rows(site, HIDDEN))
    assert rows(site, "SELECT id, public_id, club_id FROM games_game") == before
    assert len(site.club_api("hall")("GET", "players/")["results"]) == 4


def test_a_restore_killed_while_the_old_club_is_deleted_is_whole(site, tmp_path):
    (file := tmp_path / "results.csv").write_text(LONG, encoding="utf-8")
    site.run("import-results", "hall", str(file)).check_returncode()
    site.run("export", "hall", archive := str(tmp_path / "hall.gz")).check_returncode()
    ids = "SELECT public_id FROM games_game JOIN clubs_club c ON c.id = club_id WHERE slug = 'hall'"
    before = sorted(rows(site, ids))
    killed(site, "tournaments.hidden_clubs.services.delete_club", "restore", archive, "--replace")
    assert (rows(site, GAMES), sorted(rows(site, ids))) == ([("hall", 2), ("~restore~", 2)], before)
    assert len(list(Path(site.env["SALAD_DATA_DIR"], "replaced").iterdir())) == 1

    site.run("restore", archive, "--replace").check_returncode()
    assert (rows(site, GAMES), rows(site, HIDDEN)) == ([("hall", 2)], [])
