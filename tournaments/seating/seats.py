"""Shares out the seats. The order of play is worth points, so everyone should have each in turn.

This is de Werra's equitable edge colouring: even out two seats at a time until all are even.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

from tournaments.seating.schedule import Seating

_Table = list[int]


def share_seats(
    rounds: Sequence[Seating], history: Sequence[Seating], rng: Random
) -> list[Seating]:
    """Reorders each table, so that turns in every seat are as even as can be found."""
    planned = [[rng.sample(table, len(table)) for table in seating.tables] for seating in rounds]
    tables = [table for round_ in planned for table in round_]
    played = [table for seating in history for table in seating.tables]
    turns = _turns([*played, *tables])
    seat_pairs = list(combinations(range(max(map(len, tables))), 2))
    while sum(_SeatPair(tables, turns, *seats).even_out() for seats in seat_pairs):
        pass
    return [
        Seating(tuple(map(tuple, round_)), seating.byes)
        for round_, seating in zip(planned, rounds, strict=True)
    ]


def seat_repeats(rounds: Iterable[Seating]) -> int:
    """Counts returns to a seat like repeats, which is least when turns are even."""
    turns = _turns(table for seating in rounds for table in seating.tables)
    return sum(count * (count - 1) // 2 for seat in turns.values() for count in seat.values())


def _turns(tables: Iterable[Sequence[int]]) -> dict[int, Counter[int]]:
    """Counts, for each seat, how often each player has it."""
    turns: dict[int, Counter[int]] = defaultdict(Counter)
    for table in tables:
        for seat, player in enumerate(table):
            turns[seat][player] += 1
    return turns


class _SeatPair:
    """Treats two seats as a graph: each table leads from its player in `one` to that in `other`.

    Exchanging the seats all along a path changes the turns of only the players at its ends.
    """

    def __init__(
        self, tables: Iterable[_Table], turns: dict[int, Counter[int]], one: int, other: int
    ) -> None:
        self.turns, self.one, self.other = turns, one, other
        self.leaving: dict[int, list[_Table]] = defaultdict(list)
        for table in tables:
            if other < len(table):
                self.leaving[table[one]].append(table)

    def even_out(self) -> int:
        """Passes turns in `one` from those with many to those with few, and counts the moves."""
        moved = 0
        surplus = {p: self._surplus(p) for p in self.turns[self.one] | self.turns[self.other]}
        for level in range(max(surplus.values()), min(surplus.values()) + 2, -1):
            dead_ends: set[int] = set()
            for giver in list(self.leaving):
                if self._surplus(giver) == level:
                    moved += self._pass_turn(giver, dead_ends)
        return moved

    def _surplus(self, player: int) -> int:
        return self.turns[self.one][player] - self.turns[self.other][player]

    def _pass_turn(self, giver: int, dead_ends: set[int]) -> bool:
        # Both surpluses move by two, so a smaller gap would merely change sides.
        wanted = self._surplus(giver) - 3
        paths: dict[int, tuple[_Table, ...]] = {giver: ()}
        queue = [giver]
        for player in queue:
            for table in self.leaving[player]:
                taker = table[self.other]
                if taker in paths or taker in dead_ends:
                    continue
                paths[taker] = (*paths[player], table)
                if self._surplus(taker) <= wanted:
                    self._exchange(paths[taker])
                    return True
                queue.append(taker)
        dead_ends.update(paths)
        return False

    def _exchange(self, path: Iterable[_Table]) -> None:
        for table in path:
            giver, taker = table[self.one], table[self.other]
            table[self.one], table[self.other] = taker, giver
            self.leaving[giver].remove(table)
            self.leaving[taker].append(table)
            for seat, change in ((self.one, -1), (self.other, +1)):
                self.turns[seat][giver] += change
                self.turns[seat][taker] -= change
