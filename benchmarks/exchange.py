"""Time and memory of importing, downloading and undoing a made-up club's results.

Run it from the project's root: python -m benchmarks.exchange [--baseline OTHER_CHECKOUT]
"""

import os
import resource
import sys
import tempfile
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from multiprocessing import get_context
from pathlib import Path
from random import Random

import django

from benchmarks.baseline import run_baseline

PLAYERS = 2000
GAMES_A_DAY = 25
STEPS = ("import csv", "download csv", "download xlsx", "preview xlsx", "undo")


def write_results(path: Path, games: int) -> None:
    rng, first = Random(0), date(2020, 1, 1) - timedelta(games // GAMES_A_DAY)
    with path.open("w", encoding="utf-8") as file:
        file.write("game,date,player,score\n")
        for game in range(games):
            day = first + timedelta(game // GAMES_A_DAY)
            for player in rng.sample(range(PLAYERS), 4):
                file.write(f"{game},{day},Player {player},{rng.randrange(600)}\n")


def take(step: str, folder: Path) -> tuple[float, float]:
    """Seconds of CPU, and the process's peak in MB. Each step has a process of its own."""
    django.setup()
    from django.core.management import call_command

    from salad_league.clubs.models import Club
    from salad_league.core.spreadsheets.writing import write
    from tournaments.spreadsheets.queries import downloads
    from tournaments.spreadsheets.reading.findings import Choices
    from tournaments.spreadsheets.services import imports, storing, undoing

    if step == "migrate":
        call_command("migrate", verbosity=0)
    club = Club.objects.get_or_create(slug="benchmark", name="Benchmark")[0]
    verb, _space, format = step.partition(" ")
    start, idle = _cpu_seconds(), _peak(resource.RUSAGE_SELF)
    if verb in ("import", "preview"):
        job = imports.new_import(club, "results", "", by=None)
        data = (folder / f"results.{format}").read_bytes()
        storing.import_file(job, data, Choices(), dry_run=verb == "preview")
    elif verb == "download":
        data = write(downloads.club_results_sheet(club), format)
        (folder / f"results.{format}").write_bytes(data)
    elif verb == "undo":
        undoing.take_out(imports.undo_import(club.imports.get(), by=None))
    peak = _peak(resource.RUSAGE_SELF)
    if step == "preview xlsx":  # a child process reads the file, while this one holds it twice
        peak = max(peak, idle + 2 * len(data) / 2**20 + _peak(resource.RUSAGE_CHILDREN))
    return _cpu_seconds() - start, peak


def _peak(who: int) -> float:
    return resource.getrusage(who).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def _cpu_seconds() -> float:
    used = os.times()
    return used.user + used.system + used.children_user + used.children_system


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="*", default=[10_000, 30_000, 100_000])
    parser.add_argument("--baseline", type=Path, help="another checkout, to run first")
    options = parser.parse_args()
    run_baseline(options.baseline, "benchmarks.exchange", *options.games)
    os.environ["DJANGO_SETTINGS_MODULE"] = "salad_league.settings"
    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)
    sys.stdout.write(f"| Games | {' | '.join(STEPS)} |\n")
    for games in options.games:
        with (
            tempfile.TemporaryDirectory() as folder,
            ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
        ):
            os.environ["SALAD_DATA_DIR"] = folder
            write_results(Path(folder, "results.csv"), games)
            taken = [pool.submit(take, step, Path(folder)).result() for step in ("migrate", *STEPS)]
        figures = " | ".join(f"{seconds:.1f} s, {peak:.0f} MB" for seconds, peak in taken[1:])
        sys.stdout.write(f"| {games:,} | {figures} |\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
