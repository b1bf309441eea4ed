"""A score that no plan can beat: it tells the search when to stop, and the organiser why."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import comb

import numpy as np

from tournaments.seating.schedule import Seating
from tournaments.seating.tally import Score, Tally


def best_possible(
    past: Tally, history: Sequence[Seating], mix: Sequence[int], rounds: int
) -> Score:
    """A floor under each part of the score once `rounds` more are played at tables `mix`."""
    so_far = past.score()
    meetings = sum(comb(size, 2) for size in mix)
    shared_out, most_meetings = _share_out(past.pairs_by_meetings(), meetings, rounds)
    added = max(shared_out, _overlaps(past, history, mix, rounds))
    odd_seats = sum(size for size in mix if size != past.usual_size)
    odd_added, most_odd_turns = _share_out(np.bincount(past.odd_turns).tolist(), odd_seats, rounds)
    return Score(
        repeats=so_far.repeats + added,
        most_meetings=max(most_meetings, 2 if added else 1),
        most_odd_turns=most_odd_turns,
        odd_repeats=so_far.odd_repeats + odd_added,
    )


def _share_out(holders: Sequence[int], each_round: int, rounds: int) -> tuple[int, int]:
    """Give each round's turns to those who have had the fewest; `holders[k]` have had k.

    Returns the repeats that this adds, and the most turns that anyone ends with.
    """
    levels = Counter(dict(enumerate(holders)))
    added = 0
    for _ in range(rounds):
        left = each_round
        for level, waiting in sorted(levels.items()):
            served = min(left, waiting)
            levels[level] -= served
            levels[level + 1] += served
            added += level * served
            left -= served
        levels = +levels
    return added, max(levels)


def _overlaps(past: Tally, history: Sequence[Seating], mix: Sequence[int], rounds: int) -> int:
    """Repeats are also the sum, over every two rounds, of the pairs who meet in both."""
    field = len(past.players)
    total = comb(rounds, 2) * _overlap(mix, mix, field)
    for seating in history:
        still_here = [sum(player in past.index for player in table) for table in seating.tables]
        total += rounds * _overlap([size for size in still_here if size], mix, field)
    return total


def _overlap(one: Sequence[int], other: Sequence[int], field: int) -> int:
    """The fewest pairs that rounds with these table sizes can have in common."""
    if not one:
        return 0
    return max(
        _crowding(one, tables=len(other), excused=field - sum(other)),
        _crowding(other, tables=len(one), excused=field - sum(one)),
    )


def _crowding(groups: Iterable[int], tables: int, excused: int) -> int:
    """The pairs left together when groups scatter over `tables` and `excused` players sit out."""
    companions = sorted(member // tables for size in groups for member in range(size))
    return sum(companions[: max(0, len(companions) - excused)])
