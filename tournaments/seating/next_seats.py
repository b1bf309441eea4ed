"""Orders the seats of one round's tables, so that each player gets one they have had least."""

from collections.abc import Iterable, Sequence
from random import Random

import numpy as np

from tournaments.seating.schedule import Seating, Tables
from tournaments.seating.search.preferences import Integers


def seat_order(
    tables: Iterable[Sequence[int]], history: Sequence[Seating] = (), seed: int = 0
) -> Tables:
    """Returns the same tables, each in the order that repeats the fewest seats of `history`."""
    rng = Random(seed)
    ordered = [tuple(sorted(table, key=lambda _: rng.random())) for table in tables]
    index = {player: place for place, player in enumerate(p for table in ordered for p in table)}
    chairs = max(map(len, ordered), default=0)
    had = [
        index[player] * chairs + seat
        for seating in history
        for table in seating.tables
        for seat, player in enumerate(table[:chairs])
        if player in index
    ]
    turns = np.bincount(np.array(had, np.intp), minlength=len(index) * chairs)
    turns = turns.reshape(len(index), chairs)
    for size in set(map(len, ordered)) - {0}:
        numbers = [number for number, table in enumerate(ordered) if len(table) == size]
        players = np.array([[index[player] for player in ordered[number]] for number in numbers])
        for number, order in zip(numbers, _assign(turns[players, :size]).tolist(), strict=True):
            ordered[number] = tuple(ordered[number][place] for place in order)
    return tuple(ordered)


def _assign(cost: Integers) -> Integers:
    """Assigns the seats of every table at once, given `cost[table, player, seat]`."""
    tables, size, _ = cost.shape
    # For each set of players: their least cost in the first seats, and who then sits last.
    least = np.zeros((1 << size, tables), np.int64)
    last = np.zeros_like(least)
    for group in range(1, 1 << size):
        members = np.array([player for player in range(size) if group >> player & 1])
        options = least[group ^ (1 << members)] + cost[:, members, len(members) - 1].T
        least[group], last[group] = options.min(axis=0), members[options.argmin(axis=0)]
    order = np.zeros((tables, size), np.int64)
    waiting = np.full(tables, (1 << size) - 1)
    for seat in reversed(range(size)):
        order[:, seat] = last[waiting, np.arange(tables)]
        waiting ^= 1 << order[:, seat]
    return order
