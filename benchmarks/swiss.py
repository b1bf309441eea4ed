"""Repeats, rank spread and CPU time of ten Swiss rounds, under made-up ways of scoring.

Run it from the project's root: python -m benchmarks.swiss
"""

import sys
from collections.abc import Callable, Sequence
from random import Random
from statistics import mean
from time import process_time

from tournaments.seating.formats import swiss
from tournaments.seating.schedule import Seating, repeats

ROUNDS = 10
SEEDS = range(3)
LUCK = 60

Scoring = Callable[[Sequence[float]], Sequence[float]]


def places(scores: Sequence[float]) -> list[int]:
    return [sorted(scores).index(score) for score in scores]


# The standard deviation of skill, in points a game, and what the standings add up.
MODELS: dict[str, tuple[int, Scoring]] = {
    "Points, luck alone": (0, list),
    "Points, with skill": (20, list),
    "Places, with skill": (20, places),
}


def measure(players: int, skill: int, scoring: Scoring) -> tuple[str, ...]:
    repeated, spreads, seconds = 0, [], []
    for seed in SEEDS:
        rng = Random(seed)
        skills = [rng.gauss(0, skill) for _ in range(players)]
        totals = [0.0] * players
        played: list[Seating] = []
        for _round in range(ROUNDS):
            ranking = sorted(range(players), key=totals.__getitem__)
            rank = {player: place for place, player in enumerate(ranking)}
            began = process_time()
            played.append(swiss(ranking, history=played, seed=seed))
            seconds.append(process_time() - began)
            for table in played[-1].tables:
                spreads.append(max(rank[p] for p in table) - min(rank[p] for p in table))
                scores = scoring([rng.gauss(skills[player], LUCK) for player in table])
                for player, score in zip(table, scores, strict=True):
                    totals[player] += score
        repeated += repeats(played)
    times = (f"{1000 * figure:.0f}" for figure in (mean(seconds), max(seconds)))
    return (str(repeated), f"{mean(spreads):.2f}", *times)


def main() -> None:
    rows = [("Players", "Standings", "Repeats", "Mean spread", "Mean ms", "Slowest ms")]
    rows.append(("---",) * len(rows[0]))
    for players in (100, 1000, 10_000):
        rows += [(f"{players:,}", name, *measure(players, *m)) for name, m in MODELS.items()]
    sys.stdout.writelines(f"| {' | '.join(row)} |\n" for row in rows)


if __name__ == "__main__":
    main()
