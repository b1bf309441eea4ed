"""Holds the planned rounds as arrays, in which a swap is cheap and keeps the score up to date."""

from collections.abc import Sequence

import numpy as np

from tournaments.seating.schedule import Seating
from tournaments.seating.search.preferences import Integers
from tournaments.seating.search.tally import Score, Tally

BYE = -1


class Layout:
    """Indexes `table` and `at_odd` by round and player, and `mates` by chair, round and player."""

    def __init__(self, past: Tally, rounds: Sequence[Seating]) -> None:
        self.tally = past.after(rounds)
        self._rounds = rounds
        shape = (len(rounds), len(past.players))
        chairs = max(map(len, rounds[0].tables)) - 1
        self.table = np.full(shape, BYE)
        self.mates = np.full((chairs, *shape), past.nobody)
        self.at_odd = np.zeros(shape, np.int64)
        for round_, seating in enumerate(rounds):
            for number, table in enumerate(seating.tables):
                self._seat(round_, number, [past.index[player] for player in table])
        _, self._repeats, self._most, self._most_odd, self._odd_repeats, _ = self.tally.score()
        self._pairs = self.tally.pairs_by_meetings() + [0] * len(rounds)

    @property
    def score(self) -> Score:
        broken, season = self.tally.broken, self.tally.season
        return Score(broken, self._repeats, self._most, self._most_odd, self._odd_repeats, season)

    def swap(self, round_: int, a: int, b: int) -> None:
        """Exchanges two players who sit at different tables."""
        mates = self.mates[:, round_]
        mates_of_a, mates_of_b = mates[:, a].tolist(), mates[:, b].tolist()
        for leaver, joiner, stayers in ((a, b, mates_of_a), (b, a, mates_of_b)):
            for stayer in stayers:
                if stayer != self.tally.nobody:
                    self._count_meeting(leaver, stayer, -1)
                    self._count_meeting(joiner, stayer, +1)
        beside_a, beside_b = mates == a, mates == b
        mates[beside_a], mates[beside_b] = b, a
        mates[:, a], mates[:, b] = mates_of_b, mates_of_a

        table, at_odd = self.table[round_], self.at_odd[round_]
        table[a], table[b] = table[b], table[a]
        if at_odd[a] != at_odd[b]:
            self._pass_odd_turn(*((a, b) if at_odd[a] else (b, a)))
            at_odd[a], at_odd[b] = at_odd[b], at_odd[a]

    def seatings(self, table: Integers) -> list[Seating]:
        """Returns the rounds that a copy of `self.table` stands for."""
        rounds = []
        for numbers, seating in zip(table.tolist(), self._rounds, strict=True):
            tables: list[list[int]] = [[] for _ in seating.tables]
            for player, number in zip(self.tally.players, numbers, strict=True):
                if number != BYE:
                    tables[number].append(player)
            rounds.append(Seating(tuple(map(tuple, tables)), seating.byes))
        return rounds

    def _seat(self, round_: int, number: int, table: list[int]) -> None:
        for player in table:
            self.table[round_, player] = number
            self.at_odd[round_, player] = len(table) != self.tally.usual_size
            self.mates[: len(table) - 1, round_, player] = [p for p in table if p != player]

    def _count_meeting(self, a: int, b: int, change: int) -> None:
        met = self.tally.met
        before = met.item(a, b)
        after = met[a, b] = met[b, a] = before + change
        self._repeats += before if change > 0 else -after
        self._pairs[before] -= 1
        self._pairs[after] += 1
        if after > self._most or not self._pairs[self._most]:
            self._most = after
        wished, _, met_before, _, _ = self.tally.preferences
        if wished is not None:
            self.tally.broken += change * wished.item(a, b)
        if met_before is not None:
            self.tally.season += change * met_before.item(a, b)

    def _pass_odd_turn(self, giver: int, taker: int) -> None:
        turns = self.tally.odd_turns
        turns[giver] -= 1
        self._odd_repeats += turns.item(taker) - turns.item(giver)
        turns[taker] += 1
        self._most_odd = int(turns.max())
        if (odd_before := self.tally.preferences.odd_before) is not None:
            self.tally.season += odd_before.item(taker) - odd_before.item(giver)
