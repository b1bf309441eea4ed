"""Tabu search over swaps of two players in one round. Its budget is steps, never seconds."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

import numpy as np

from tournaments.seating.layout import Layout
from tournaments.seating.schedule import Seating
from tournaments.seating.swaps import FORBIDDEN, Prices, price_swaps
from tournaments.seating.tally import Score, Tally

_STEPS = 3000
_POLISH = 600
_TENURE = (2, 6)
_TILT = 1
_ODD = 16


def improve(past: Tally, rounds: Sequence[Seating], floor: Score, rng: Random) -> list[Seating]:
    levels = np.arange(int(past.met.max()) + len(rounds) + 2)
    rounds = _search(past, rounds, Prices(levels, 0), floor[:1], _STEPS, rng)
    return _search(
        past, rounds, Prices(64 * levels + _TILT * levels * (levels - 1), _ODD), floor, _POLISH, rng
    )


def _search(past, rounds, prices, goal, steps, rng):
    layout = Layout(past, rounds)
    best, table = layout.score, layout.table.copy()
    rests_until = np.zeros_like(layout.table)
    for step in range(steps):
        if best[: len(goal)] <= goal:
            break
        rs, movers, cost = price_swaps(layout, prices, rng)
        if not len(rs):
            continue
        resting = rests_until > step
        tabu = resting.take(rs, axis=0) | resting[rs, movers, None]
        cost[tabu & (cost >= (best.repeats - layout.score.repeats) * prices.meeting[1])] = FORBIDDEN
        least = cost.min()
        if least == FORBIDDEN:
            continue
        row, b = divmod(int(rng.choice(np.flatnonzero(cost == least))), cost.shape[1])
        r, a = int(rs[row]), int(movers[row])
        layout.swap(r, a, b)
        rests_until[r, a] = step + rng.randint(*_TENURE)
        rests_until[r, b] = step + rng.randint(*_TENURE)
        if layout.score < best:
            best, table = layout.score, layout.table.copy()
    return layout.seatings(table)
