"""Finds a score that no plan can beat. It tells the search when to stop, and the organiser why."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from heapq import nsmallest
from itertools import zip_longest
from math import comb

import numpy as np

from tournaments.seating.schedule import Seating, companions
from tournaments.seating.search.tally import Score, Tally


def best_possible(
    past: Tally, history: Sequence[Seating], mix: Sequence[int], rounds: int
) -> Score:
    """Bounds each part of the score from below, once `rounds` more are played at tables `mix`."""
    so_far = past.score()
    added, max_meetings = _fewest_repeats(past.index, mix, history, rounds)
    odd_seats = sum(size for size in mix if size != past.usual_size)
    odd_added, max_odd_turns = _share_out(np.bincount(past.odd_turns).tolist(), odd_seats, rounds)
    return Score(
        broken=0,
        repeats=so_far.repeats + added,
        max_meetings=max(max_meetings, 2 if added else 1),
        max_odd_turns=max_odd_turns,
        odd_repeats=so_far.odd_repeats + odd_added,
        season=0,
    )


def with_fixed_groups(floor: Score, past: Tally, mix: Sequence[int], rounds: int) -> Score:
    """Bounds plans that break no wish: players fixed to one table meet in every round."""
    had = [past.met.item(pair) for pair in past.preferences.together()]
    if not had or sum(mix) < len(past.players):
        return floor
    forced = past.score().repeats + sum(comb(k + rounds, 2) - comb(k, 2) for k in had)
    return floor._replace(
        repeats=max(floor.repeats, forced),
        max_meetings=max(floor.max_meetings, max(had) + rounds),
    )


def next_round_bound(
    players: Collection[int], mix: Sequence[int], history: Sequence[Seating]
) -> int:
    """Returns a lower bound on the repeats that a round at tables `mix` adds to `history`."""
    return _fewest_repeats(set(players), mix, history, 1)[0] if mix else 0


def _fewest_repeats(
    players: Collection[int], mix: Sequence[int], history: Sequence[Seating], rounds: int
) -> tuple[int, int]:
    """Bounds from below the repeats that `rounds` add, and the most meetings of any pair."""
    sat_with = companions(history)
    # For each player, how many of the others they have met never, once, twice and so on.
    acquaintance = []
    for player in players:
        met = Counter(other for other in sat_with[player] if other != player and other in players)
        levels = Counter(met.values())
        levels[0] = len(players) - 1 - len(met)
        acquaintance.append(tuple(levels[k] for k in range(max(levels) + 1)))
    pairs = [sum(level) // 2 for level in zip_longest(*acquaintance, fillvalue=0)]
    shared_out, max_meetings = _share_out(pairs, sum(comb(size, 2) for size in mix), rounds)
    floors = shared_out, _overlaps(players, history, mix, rounds), _alone(acquaintance, mix, rounds)
    return max(floors), max_meetings


def _alone(acquaintance: Sequence[Sequence[int]], mix: Sequence[int], rounds: int) -> int:
    """Lets every player pick their own companions: those who know everyone still pay."""
    if sum(mix) < len(acquaintance) and rounds > 1:
        return 0
    cost = {own: _share_out(own, min(mix) - 1, rounds)[0] for own in set(acquaintance)}
    return -(-sum(nsmallest(sum(mix), map(cost.__getitem__, acquaintance))) // 2)


def _share_out(holders: Sequence[int], each_round: int, rounds: int) -> tuple[int, int]:
    """Gives each round's turns to those who have had the fewest; `holders[k]` have had k.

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


def _overlaps(
    players: Collection[int], history: Sequence[Seating], mix: Sequence[int], rounds: int
) -> int:
    """Bounds repeats as the sum, over every two rounds, of the pairs who meet in both."""
    field = len(players)
    total = comb(rounds, 2) * _overlap(mix, mix, field)
    for seating in history:
        still_here = [sum(player in players for player in table) for table in seating.tables]
        total += rounds * _overlap([size for size in still_here if size], mix, field)
    return total


def _overlap(one: Sequence[int], other: Sequence[int], field: int) -> int:
    """Returns the fewest pairs that rounds with these table sizes can have in common."""
    if not one:
        return 0
    return max(
        _crowding(one, tables=len(other), excused=field - sum(other)),
        _crowding(other, tables=len(one), excused=field - sum(one)),
    )


def _crowding(groups: Iterable[int], tables: int, excused: int) -> int:
    """Counts the pairs left together when groups scatter over `tables` and `excused` sit out."""
    companions = sorted(member // tables for size in groups for member in range(size))
    return sum(companions[: max(0, len(companions) - excused)])
