"""Repeats and CPU time of the planner, beside the best of 1,000 shuffles for each round.

Run it from the project's root: python -m benchmarks.seating
"""

import sys
from collections.abc import Callable
from functools import partial
from itertools import islice
from random import Random
from statistics import median
from time import process_time
from typing import TypeVar

from tournaments.seating.planner import plan
from tournaments.seating.schedule import Seating, meetings, repeats
from tournaments.seating.sizes import DEFAULT_SIZES, table_sizes

T = TypeVar("T")

SEEDS = range(5)
SHUFFLES = 1000
# Players and rounds: repeats forced, repeats avoidable, then the limits of search.
FIELDS = (
    *((8, 6), (12, 4), (18, 4)),
    *((16, 5), (20, 5), (21, 4), (22, 4), (23, 4), (24, 5), (30, 4), (41, 5), (50, 6)),
    *((100, 10), (400, 8), (1000, 10)),
    *((23, 5), (24, 7), (28, 9), (32, 10)),
)


def best_of_shuffles(players: int, rounds: int) -> list[Seating]:
    """The obvious method: for each round in turn, keep the shuffle that adds the fewest repeats."""
    rng = Random(0)
    mix = table_sizes(players, DEFAULT_SIZES)

    def shuffle() -> Seating:
        queue = iter(rng.sample(range(players), players))
        return Seating(tuple(tuple(islice(queue, size)) for size in mix))

    played: list[Seating] = []
    met = meetings(played)
    for _round in range(rounds):
        shuffles = (shuffle() for _ in range(SHUFFLES))
        played.append(min(shuffles, key=lambda s: sum(met.get(pair, 0) for pair in s.pairs())))
        met.update(played[-1].pairs())
    return played


def timed(work: Callable[[], T]) -> tuple[T, float]:
    began = process_time()
    return work(), process_time() - began


def measure(players: int, rounds: int) -> tuple[str, ...]:
    runs = [timed(partial(plan, range(players), rounds, seed=seed)) for seed in SEEDS]
    plans, seconds = zip(*runs, strict=True)
    found = sorted(result.repeats for result in plans)
    shuffled, shuffling_seconds = timed(partial(best_of_shuffles, players, rounds))
    return (
        f"{players} × {rounds}",
        str(plans[0].lower_bound),
        str(found[0]) if found[0] == found[-1] else f"{found[0]}–{found[-1]}",
        f"{median(seconds):.2f}",
        str(repeats(shuffled)),
        f"{shuffling_seconds:.2f}",
    )


def write_row(*cells: str) -> None:
    sys.stdout.write(f"| {' | '.join(cells)} |\n")


def main() -> None:
    headings = ("Players × rounds", "Lower bound", "Planner", "CPU s", "Shuffles", "CPU s")
    write_row(*headings)
    write_row(*("---" for _ in headings))
    for players, rounds in FIELDS:
        write_row(*measure(players, rounds))


if __name__ == "__main__":
    main()
