"""What the stored ratings of a large made-up club cost: a rebuild, a correction, a new result."""

import os
import resource
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from multiprocessing import get_context
from random import Random
from typing import TYPE_CHECKING

import django

if TYPE_CHECKING:
    from salad_league.clubs.models import Club, Player

SLUG = "ratings-benchmark"
PLAYERS = 2000
GAMES_A_DAY = 25
CHUNK = 1000


def fill(games: int) -> None:
    """Ends with every game rated, so that the rebuild has to clear the old figures too."""
    django.setup()
    from django.core.management import call_command

    from salad_league.clubs.models import Club, Player

    call_command("migrate", verbosity=0)
    club = Club.objects.create(slug=SLUG, name="Benchmark")
    players = Player.objects.bulk_create(Player(club=club, name=str(n)) for n in range(PLAYERS))
    add_past(club, players, games)


def add_past(club: "Club", players: list["Player"], games: int) -> None:
    from games.ratings import services as ratings
    from games.scoring.queries import history
    from games.scoring.services import games as games_services

    rng, first = Random(0), club.today() - timedelta(days=1 + games // GAMES_A_DAY)

    def past(n: int) -> history.PastGame:
        day, totals = first + timedelta(n // GAMES_A_DAY), [rng.randrange(600) for _ in range(4)]
        return history.PastGame(str(n), str(n), day, rng.sample(players, 4), totals)

    for start in range(0, games, CHUNK):
        chunk = [past(n) for n in range(start, min(start + CHUNK, games))]
        games_services.add_past_games(club, chunk, by=None)
    ratings.catch_up(club)


def measure() -> None:
    django.setup()
    from games.ratings import services as ratings
    from games.ratings.queries import rated_games
    from games.scoring.queries import history
    from games.scoring.services import games as games_services
    from games.scoring.services import log, scores
    from salad_league.clubs.models import Club

    club = Club.objects.get(slug=SLUG)
    total = rated_games(club).count()
    sys.stdout.write("| Work | Wall | CPU | Peak memory |\n" + "| --- " * 4 + "|\n")
    ratings.mark_stale(club, date.min)
    with timed(f"Rebuild {total:,} games"):
        ratings.catch_up(club)
    back = min(500, total)
    scores.record_totals(rated_games(club)[total - back], [1, 2, 3, 4], log.Edit(None, "Test"))
    with timed(f"A correction {back} games back"):
        ratings.catch_up(club)
    latest = history.PastGame("new", "new", club.today(), club.players.all()[:4], [1, 2, 3, 4])
    games_services.add_past_games(club, [latest], by=None)
    with timed("The latest result"):
        ratings.catch_up(club)


@contextmanager
def timed(work: str) -> Iterator[None]:
    cpu, wall = time.process_time(), time.perf_counter()
    yield
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    sys.stdout.write(f"| {work} | {wall:.2f} s | {cpu:.2f} s | {megabytes:.0f} MB |\n")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--database-url", help="an empty PostgreSQL database, in place of SQLite")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in ("DATABASE_URL", "REDIS_URL"):  # never a real installation's
            os.environ.pop(name, None)
        os.environ.update(DJANGO_SETTINGS_MODULE="salad_league.settings", SALAD_DATA_DIR=folder)
        if options.database_url:
            os.environ["DATABASE_URL"] = options.database_url
        # A process each, so that the peak of memory is the measured work's alone.
        for work, arguments in ((fill, (options.games,)), (measure, ())):
            process = get_context("spawn").Process(target=work, args=arguments)
            process.start()
            process.join()
            if process.exitcode:
                sys.exit(1)


if __name__ == "__main__":
    main()
