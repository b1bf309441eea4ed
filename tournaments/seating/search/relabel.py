"""Exchanges two players' places in every round at once, which keeps a design perfect."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from tournaments.seating.schedule import Seating
from tournaments.seating.search.preferences import Integers
from tournaments.seating.search.tally import Tally

# Numpy multiplies matrices of floats fastest, and these sums are exact in them.
Floats = NDArray[np.floating]

_WISH = 2.0**32
_REPEAT = 2.0**16
# A step costs the square of the field. Large fields have room, and swaps in one round serve them.
_BUDGET = 1_500_000
_MAX_STEPS = 600
_REST = (2, 8)


def relabel(past: Tally, rounds: Sequence[Seating], rng: Random) -> list[Seating]:
    """Keeps the pattern of tables, and deals its places to suit wishes, history and season."""
    field = len(past.players)
    steps = min(_MAX_STEPS, _BUDGET // field**2)
    if steps < 10:
        return list(rounds)
    wished, _, met_before, odd_before, _ = past.preferences
    price = _REPEAT * past.met
    if wished is not None:
        price += _WISH * wished
    if met_before is not None:
        price += met_before
    odd_price = np.zeros(field) if odd_before is None else odd_before
    if not price.any() and odd_before is None:
        return list(rounds)

    pattern = Tally(past.players, past.usual_size, rounds)
    meets, odd_turns = pattern.met[:-1, :-1].astype(float), pattern.odd_turns
    holder = _deal(meets, price[:-1, :-1], np.outer(odd_turns, odd_price).astype(float), steps, rng)
    new = {old: past.players[held] for old, held in zip(past.players, holder, strict=True)}
    return [
        Seating(
            tuple(tuple(new[player] for player in table) for table in seating.tables),
            tuple(sorted(new[player] for player in seating.byes)),
        )
        for seating in rounds
    ]


def _deal(meets: Floats, price: Floats, alone: Floats, steps: int, rng: Random) -> Integers:
    """Finds who holds each place by tabu search. `alone[place, player]` is paid in any company."""
    holder = np.arange(len(meets))
    best, above_best = holder.copy(), 0.0
    rests_until = np.zeros_like(holder)
    # What each place would cost with the holder of each place in it.
    cost = meets @ price + alone
    for step in range(steps):
        change = cost - cost.diagonal()[:, None]
        change = change + change.T + 2 * meets * price
        resting = rests_until > step
        change[resting], change[:, resting] = np.inf, np.inf
        np.fill_diagonal(change, np.inf)
        if (least := change.min()) == np.inf:
            continue
        a, b = divmod(rng.choice(np.flatnonzero(change == least).tolist()), len(holder))
        cost += np.outer(meets[a] - meets[b], price[b] - price[a])
        for by_place in (holder, cost.T, price, price.T):
            by_place[[a, b]] = by_place[[b, a]]
        rests_until[[a, b]] = step + rng.randint(*_REST)
        above_best += least
        if above_best < 0:
            best, above_best = holder.copy(), 0.0
    return best
