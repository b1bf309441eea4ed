"""How well the ratings forecast a results file, beside a coin and pairwise Elo."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from math import log
from pathlib import Path
from statistics import fmean

from games.ratings.replay import Replay
from games.ratings.salad import chance
from tournaments.exchange.results_file import read_results

Table = dict[int, int]
WARM_UP = 0.3
K = 32


def pairs(table: Table) -> Iterator[tuple[int, int]]:
    """Each pair with different scores, the better first."""
    ordered = sorted(table, key=table.__getitem__)
    return ((a, b) for a, b in combinations(ordered, 2) if table[a] != table[b])


def salad(tables: list[Table]) -> Iterator[list[float]]:
    replay = Replay()
    for table in tables:
        changes = replay.learn(table)
        yield [chance(changes[a].before, changes[b].before) for a, b in pairs(table)]


def elo(tables: list[Table]) -> Iterator[list[float]]:
    ratings: dict[int, float] = defaultdict(float)
    for table in tables:
        duels = {(a, b): 1 / (1 + 10 ** ((ratings[b] - ratings[a]) / 400)) for a, b in pairs(table)}
        yield list(duels.values())
        for (better, worse), expected in duels.items():
            step = K * (1 - expected) / (len(table) - 1)
            ratings[better] += step
            ratings[worse] -= step


def main(path: str) -> None:
    games = sorted(read_results(Path(path).read_bytes()), key=lambda game: game.played_on)
    ids: dict[str, int] = defaultdict(lambda: len(ids))
    tables = [{ids[row.name]: row.score for row in game.scores} for game in games]
    figures = [log(2)]
    for system in (elo, salad):
        judged = list(system(tables))[int(len(tables) * WARM_UP) :]
        figures.append(fmean(-log(forecast) for game in judged for forecast in game))
    losses = " | ".join(f"{figure:.4f}" for figure in figures)
    sys.stdout.write(f"| {Path(path).stem} | {len(tables):,} | {len(ids)} | {losses} |\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
