"""Draws a round greedily. In a large field this leaves the search little to do."""

from collections.abc import Sequence
from random import Random

import numpy as np

from tournaments.seating.schedule import Seating
from tournaments.seating.search.tally import Tally

_TAKEN = 1 << 60
_WISH = np.int64(1 << 32)
# One meeting outweighs any number of turns at odd tables.
_MEETING = np.int64(1 << 16)


def draw_round(tally: Tally, mix: Sequence[int], byes: tuple[int, ...], rng: Random) -> Seating:
    """Fills each table in turn with whoever has met its players least."""
    resting = set(byes)
    queue = [player for player in tally.players if player not in resting]
    rng.shuffle(queue)
    indexes = np.array([tally.index[player] for player in queue])
    odd_turns, wished = tally.odd_turns[indexes], tally.preferences.wished
    reserved = _reserve(tally.preferences.groups, indexes.tolist(), mix, rng)
    taken = np.zeros(len(queue), np.int64)
    taken[[place for group in reserved for place in group]] = _TAKEN
    tables = []
    # Odd tables come last in a mix; they choose first, while those due a turn are still free.
    for size, group in zip(reversed(mix), reversed(reserved), strict=True):
        cost = taken + odd_turns * (size != tally.usual_size)
        table = []
        for seat in range(size):
            chosen = group[seat] if seat < len(group) else cost.argmin()
            table.append(queue[chosen])
            taken[chosen] = cost[chosen] = _TAKEN
            cost += tally.met[indexes[chosen]].take(indexes) * _MEETING
            if wished is not None:
                cost += wished[indexes[chosen]].take(indexes) * _WISH
        tables.append(tuple(table))
    return Seating(tuple(reversed(tables)), byes)


def _reserve(
    groups: Sequence[Sequence[int]], queue: list[int], mix: Sequence[int], rng: Random
) -> list[list[int]]:
    """Returns, for each table, the places in `queue` of a fixed group that it has room for."""
    reserved: list[list[int]] = [[] for _ in mix]
    if groups:
        place = {player: number for number, player in enumerate(queue)}
        free = rng.sample(range(len(mix)), len(mix))
        playing = ([place[player] for player in group if player in place] for group in groups)
        for group in sorted(playing, key=len, reverse=True):
            table = min(free, key=lambda table: max(0, len(group) - mix[table]))
            reserved[table] = group[: mix[table]]
            free.remove(table)
    return reserved
