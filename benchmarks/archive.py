"""Time and memory of `export` and `restore`, for made-up clubs of two sizes.

A club plays nights of 3 rounds at 5 tables, scored by totals. One game in ten has its hands too.
Run it from the project's root: python -m benchmarks.archive [--baseline OTHER_CHECKOUT]
"""

import io
import os
import resource
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any

import django

from benchmarks.baseline import run_baseline

SLUG = "archive-benchmark"
PLAYERS, ROUNDS, TABLES = 2000, 3, 5
Record = dict[str, Any]


def made_up(games: int) -> Iterator[tuple[str, Record]]:
    from games.engine.presets import make_rules
    from games.engine.serial import rules_to_data
    from salad_league.core.ids import new_public_id

    rng, rules = Random(0), make_rules("classic")
    players = [new_public_id() for _ in range(PLAYERS)]
    yield "club", {"slug": SLUG, "name": "Benchmark"}
    yield "rules", {"id": "1", "rules": rules_to_data(rules)}
    yield from (("player", {"id": key, "name": f"Player {n}"}) for n, key in enumerate(players))
    nights: list[Record] = []
    audit = []
    for index in range(games):
        round_, table = divmod(index % (ROUNDS * TABLES), TABLES)
        if not (round_ or table):
            nights.append(_night(new_public_id, rng.sample(players, 4 * TABLES)))
        night, day = nights[-1], date(2000, 1, 1) + timedelta(len(nights))
        if not table:
            rng.shuffle(night["entries"])
            night["rounds"].append(
                {"number": round_ + 1, "status": "closed", "draw": 1, "tables": []}
            )
        seated = night["entries"][4 * table : 4 * table + 4]
        game = _game(
            rng, [entry["player"] for entry in seated], 0 if index % 10 else len(rules.hands)
        )
        game |= {"id": new_public_id(), "number": index + 1, "played_on": day.isoformat()}
        yield "game", game | {"tournament": night["id"], "round": round_ + 1, "table": table + 1}
        places = [{"position": at, "entry": entry["id"]} for at, entry in enumerate(seated)]
        night["rounds"][-1]["tables"].append(
            {"number": table + 1, "game": game["id"], "places": places}
        )
        audit += [(game["id"], event["kind"], event["sequence"]) for event in game["events"]]
    yield from (("tournament", night) for night in nights)
    for key, kind, number in audit:
        yield "audit", {"action": f"game.{kind}", "subject": key, "data": {"event": number}}


def _night(new_id: Callable[[], str], present: list[str]) -> Record:
    entries = [
        {"id": new_id(), "player": player, "status": "checked_in", "position": position}
        for position, player in enumerate(present, 1)
    ]
    night = {"id": new_id(), "name": "Night", "rules": "1", "status": "finished"}
    return night | {"entries": entries, "rounds": []}


def _game(rng: Random, seated: list[str], hands: int) -> Record:
    sheet = [[10 * rng.randrange(9) for _ in seated] for _ in range(hands or 6)]
    result = {"revision": 1, "totals": [sum(column) for column in zip(*sheet, strict=True)]}
    log = [
        ("hand", {"hand": n, "writing": {"points": points}, "points": points, "overruled": True})
        for n, points in enumerate(sheet[:hands], 1)
    ] + [("result", result)]
    return {
        "rules": "1",
        "status": "confirmed",
        "version": len(log),
        "seats": [{"position": at, "player": player} for at, player in enumerate(seated)],
        "events": [{"sequence": n, "kind": k, "data": data} for n, (k, data) in enumerate(log, 1)],
        "results": [result | {"source": "points" if hands else "totals"}],
    }


def prepare(games: int, file: Path) -> None:
    from django.core.management import call_command

    from tournaments.archive.format import container

    call_command("migrate", verbosity=0, skip_checks=True)
    with file.open("wb") as out:
        container.write(out, {}, made_up(games))


def restore(file: Path) -> None:
    from tournaments.archive.services.restoring import restore_archive

    with file.open("rb") as source:
        restore_archive(source)


def export(file: Path) -> None:
    from django.core.management import call_command

    call_command("export", SLUG, file, stdout=io.StringIO())


def measured(work: Callable[..., None], *arguments: object) -> str:
    django.setup()
    cpu, wall = time.process_time(), time.perf_counter()
    work(*arguments)
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{cpu:.1f} s | {wall:.0f} s | {megabytes:.0f} MB"


def apart(work: Callable[..., None], *arguments: object) -> str:
    """A process each, so that the peak of memory is that work's alone."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(measured, work, *arguments).result()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--baseline", type=Path, help="another checkout, to run first")
    options = parser.parse_args()
    run_baseline(options.baseline, "benchmarks.archive", "--games", *options.games)
    for name in ("DATABASE_URL", "REDIS_URL"):  # never a real installation's
        os.environ.pop(name, None)
    sys.stdout.write("| Games | Work | CPU | Wall | Peak memory | File |\n" + "| --- " * 6 + "|\n")
    for games in options.games:
        with tempfile.TemporaryDirectory() as folder:
            os.environ.update(DJANGO_SETTINGS_MODULE="salad_league.settings", SALAD_DATA_DIR=folder)
            file = Path(folder, "archive")
            apart(prepare, games, file)
            for work in (restore, export):
                cost = apart(work, file)
                size = f"{file.stat().st_size / 2**20:.1f} MB"
                sys.stdout.write(f"| {games:,} | {work.__name__} | {cost} | {size} |\n")
                sys.stdout.flush()


if __name__ == "__main__":
    main()
