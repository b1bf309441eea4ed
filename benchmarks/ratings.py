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
from games.ratings.fitting import COIN
from games.ratings.replay import Table
from salad_league.core.errors import Refusal
from tournaments.exchange.results_history import read_history

TUNING_SHARE = 0.3  # the rest is judged
RUNS = 3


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


def speed(make: Callable[[], Rater], tables: Sequence[Table]) -> tuple[float, float]:
    """Games learned in a second of CPU time and of wall time, in the best of a few replays."""
    runs = []
    for _ in range(RUNS):
        rater, cpu, wall = make(), time.process_time(), time.perf_counter()
        for table in tables:
            rater.learn(table)
        runs.append((time.process_time() - cpu, time.perf_counter() - wall))
    cpu, wall = (max(min(times), 1e-9) for times in zip(*runs, strict=True))
    return len(tables) / cpu, len(tables) / wall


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
    for one in contenders():
        tried = {label: log_loss(make(), tables[:skip]) for label, make in one.grid.items()}
        best = min(tried, key=tried.__getitem__)
        default, tuned = (log_loss(make(), tables, skip) for make in (one.default, one.grid[best]))
        cpu, wall = speed(one.default, tables)
        write(f"| {one.name} | {default:.4f} | {tuned:.4f} | {best} | {cpu:,.0f} | {wall:,.0f} |\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
