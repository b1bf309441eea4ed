"""How well and how fast each system forecasts a results file, beside openskill and trueskill."""

import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from itertools import combinations
from math import log
from pathlib import Path
from statistics import fmean

from benchmarks.ratings_peers import Rater, contenders
from games.rating_systems.fitting import COIN
from games.rating_systems.replay import Table
from salad_league.core.errors import Refusal
from tournaments.spreadsheets.reading.history import read_history

TUNING_SHARE = 0.3  # the rest is judged
RUNS = 5


def log_loss(rater: Rater, tables: Sequence[Table], skip: int = 0) -> float:
    """Over all pairs with different scores. Each game is forecast before the rater sees it."""
    losses = []
    for index, table in enumerate(tables):
        if index >= skip:
            pairs = combinations(sorted(table, key=table.__getitem__), 2)
            chances = (rater.chance(a, b) for a, b in pairs if table[a] != table[b])
            losses += [-log(max(chance, 1e-12)) for chance in chances]
        rater.learn(table)
    return fmean(losses) if losses else COIN


def speeds(makers: Sequence[Callable[[], Rater]], tables: Sequence[Table]) -> list[list[float]]:
    """For each, games learned in a second of CPU time and of wall time, at its best.

    They take turns, so that a busy spell of the machine falls on all of them.
    """
    runs: list[list[tuple[float, float]]] = [[] for _make in makers]
    for _ in range(RUNS):
        for make, times in zip(makers, runs, strict=True):
            rater, cpu, wall = make(), time.process_time(), time.perf_counter()
            for table in tables:
                rater.learn(table)
            times.append((time.process_time() - cpu, time.perf_counter() - wall))
    best = ([min(clock) for clock in zip(*times, strict=True)] for times in runs)
    return [[len(tables) / max(seconds, 1e-9) for seconds in clocks] for clocks in best]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="game,date,player,score rows")
    try:
        history = read_history(parser.parse_args().file.read_bytes())
    except (OSError, Refusal) as failure:
        sys.exit(str(failure))
    tables, skip = history.tables, int(len(history.tables) * TUNING_SHARE)
    write = sys.stdout.write
    write(f"{len(tables):,} games, {len(history.names):,} players. A coin: {COIN:.4f}.\n\n")
    write("| System | Default | Tuned | Tuned to | Games/s, CPU | Games/s, wall |\n")
    write("| --- " * 6 + "|\n")
    field = list(contenders())
    for one, (cpu, wall) in zip(field, speeds([c.default for c in field], tables), strict=True):
        tried = {label: log_loss(make(), tables[:skip]) for label, make in one.grid.items()}
        best = min(tried, key=tried.__getitem__)
        default, tuned = (log_loss(make(), tables, skip) for make in (one.default, one.grid[best]))
        write(f"| {one.name} | {default:.4f} | {tuned:.4f} | {best} | {cpu:,.0f} | {wall:,.0f} |\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
