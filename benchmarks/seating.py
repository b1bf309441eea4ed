"""Repeats and CPU time of the planner, beside CP-SAT and the best of 1,000 shuffles a round.

It needs the `bench` dependency group. Run it from the project's root: python -m benchmarks.seating
"""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from itertools import combinations, islice, product
from math import comb
from random import Random
from statistics import median
from time import process_time
from typing import TypeVar

from ortools.sat.python import cp_model

from tournaments.seating.planner import plan
from tournaments.seating.schedule import Seating, meetings, repeats
from tournaments.seating.sizes import DEFAULT_SIZES, table_sizes

T = TypeVar("T")

SEEDS = range(5)
SHUFFLES = 1000
SOLVER_SECONDS = 8
# Beyond this many clauses the model takes longer to build and load than the solver is given.
SOLVER_CLAUSES = 300_000
# Players and rounds: repeats forced, avoidable, in large fields, then beyond every design here.
FIELDS = (
    *((12, 4), (18, 4)),
    *((16, 5), (20, 5), (23, 4), (23, 5), (24, 6), (24, 7), (28, 9), (30, 7), (32, 10), (50, 6)),
    *((64, 21), (100, 10), (100, 33), (400, 8), (1000, 10)),
    *((25, 6), (27, 7)),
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


def cp_sat(players: int, rounds: int) -> str:
    """The repeats that one worker reaches, with a variable for each player, round and table."""
    mix = table_sizes(players, DEFAULT_SIZES)
    if comb(players, 2) * rounds * len(mix) > SOLVER_CLAUSES:
        return "too large"
    model, everyone, tables = cp_model.CpModel(), range(players), range(len(mix))
    sits = {key: model.new_bool_var("") for key in product(everyone, range(rounds), tables)}
    for round_ in range(rounds):
        for player in everyone:
            model.add_exactly_one(sits[player, round_, table] for table in tables)
        for table, size in enumerate(mix):
            model.add(sum(sits[player, round_, table] for player in everyone) == size)
    # All first rounds are alike, so fixing one spares the solver that symmetry.
    first_round = [table for table in tables for _ in range(mix[table])]
    for player, table in enumerate(first_round):
        model.add(sits[player, 0, table] == 1)

    costs = []
    for a, b in combinations(everyone, 2):
        meets = [model.new_bool_var("") for _ in range(rounds)]
        for round_, table in product(range(rounds), tables):
            model.add_bool_or(~sits[a, round_, table], ~sits[b, round_, table], meets[round_])
        costs.append(model.new_int_var(0, comb(rounds, 2), ""))
        for earlier in range(1, rounds):
            model.add(costs[-1] >= earlier * sum(meets) - comb(earlier + 1, 2))
    model.minimize(sum(costs))

    if not (solver := solve(model)):
        return "none found"
    found = [
        Seating(tuple(tuple(p for p in everyone if solver.value(sits[p, r, t])) for t in tables))
        for r in range(rounds)
    ]
    return str(repeats(found))


def solve(model: cp_model.CpModel) -> cp_model.CpSolver | None:
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    # The linear relaxation of this model says nothing, and solving it would take the time.
    solver.parameters.linearization_level = 0
    # The solver's own limit is in wall time, which a busy machine would cut short.
    deadline = process_time() + SOLVER_SECONDS
    with ThreadPoolExecutor(1) as pool:
        solving = pool.submit(solver.solve, model)
        while wait([solving], timeout=0.1).not_done:
            if process_time() > deadline:
                solver.stop_search()
    return solver if solving.result() in (cp_model.OPTIMAL, cp_model.FEASIBLE) else None


def timed(work: Callable[[], T]) -> tuple[T, float]:
    began = process_time()
    return work(), process_time() - began


def measure(players: int, rounds: int) -> tuple[str, ...]:
    runs = [timed(partial(plan, range(players), rounds, seed=seed)) for seed in SEEDS]
    plans, seconds = zip(*runs, strict=True)
    found = sorted(result.repeats for result in plans)
    shuffled, shuffling_seconds = timed(partial(best_of_shuffles, players, rounds))
    solved, solving_seconds = timed(partial(cp_sat, players, rounds))
    return (
        f"{players} × {rounds}",
        str(plans[0].lower_bound),
        str(found[0]) if found[0] == found[-1] else f"{found[0]}–{found[-1]}",
        f"{median(seconds):.2f}",
        solved,
        f"{solving_seconds:.1f}",
        str(repeats(shuffled)),
        f"{shuffling_seconds:.2f}",
    )


def write_row(*cells: str) -> None:
    sys.stdout.write(f"| {' | '.join(cells)} |\n")
    sys.stdout.flush()


def main() -> None:
    headings = ("Players × rounds", "Lower bound")
    headings += ("Planner", "CPU s", "CP-SAT", "CPU s", "Shuffles", "CPU s")
    write_row(*headings)
    write_row(*("---" for _ in headings))
    for players, rounds in FIELDS:
        write_row(*measure(players, rounds))


if __name__ == "__main__":
    main()
