"""A first draw for a round, made greedily. In a large field it leaves the search little to do."""

from collections.abc import Sequence
from random import Random

import numpy as np

from tournaments.seating.schedule import Seating
from tournaments.seating.tally import Tally

_TAKEN = 1 << 60
# One meeting outweighs any number of turns at odd tables.
_MEETING = 1 << 16
_WISH = 1 << 32


def draw_round(tally: Tally, mix: Sequence[int], byes: tuple[int, ...], rng: Random) -> Seating:
    """Fill each table in turn with whoever has met its players least."""
    queue = [player for player in tally.players if player not in byes]
    rng.shuffle(queue)
    indexes = np.array([tally.index[player] for player in queue])
    odd_turns = tally.odd_turns[indexes]
    taken = np.zeros(len(queue), np.int64)
    tables = []
    # Odd tables come last in a mix; they choose first, while those due a turn are still free.
    for size in reversed(mix):
        cost = taken + odd_turns * (size != tally.usual_size)
        table = []
        for _ in range(size):
            chosen = cost.argmin()
            table.append(queue[chosen])
            taken[chosen] = cost[chosen] = _TAKEN
            cost += tally.met[indexes[chosen]].take(indexes) * np.int64(_MEETING)
            if (wished := tally.leanings.wished) is not None:
                cost += wished[indexes[chosen]].take(indexes) * np.int64(_WISH)
        tables.append(tuple(table))
    return Seating(tuple(reversed(tables)), byes)
