"""Counts made the slow and obvious way, sharing no code with the planner."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from tournaments.seating.schedule import Seating


def pairs_in(seating: Seating) -> set[frozenset[int]]:
    return {frozenset(pair) for table in seating.tables for pair in combinations(table, 2)}


def count_repeats(rounds: Iterable[Seating]) -> int:
    """One for each pair and each two rounds in which it meets."""
    return sum(len(one & other) for one, other in combinations(map(pairs_in, rounds), 2))


def max_meetings(rounds: Iterable[Seating]) -> int:
    met = [pairs_in(seating) for seating in rounds]
    return max(sum(pair in pairs for pairs in met) for pair in set().union(*met))


def byes_of(player: int, rounds: Iterable[Seating]) -> int:
    return sum(player in seating.byes for seating in rounds)


def tables_of(player: int, rounds: Iterable[Seating]) -> list[tuple[int, ...]]:
    return [table for seating in rounds for table in seating.tables if player in table]


def odd_turns(player: int, rounds: Iterable[Seating]) -> int:
    return sum(len(table) != 4 for table in tables_of(player, rounds))


def seat_turns(player: int, rounds: Iterable[Seating]) -> list[int]:
    """How often the player has each seat."""
    tables = tables_of(player, rounds)
    seats = [table.index(player) for table in tables]
    return [seats.count(seat) for seat in range(max(map(len, tables), default=1))]


def spread(counts: Sequence[int]) -> int:
    return max(counts) - min(counts)
