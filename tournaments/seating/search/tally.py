"""Counts who has met whom and who has sat at odd tables, and gives the score of those counts."""

from collections.abc import Iterable, Sequence
from copy import copy
from math import comb
from typing import NamedTuple, Self

import numpy as np

from tournaments.seating.schedule import Seating
from tournaments.seating.search.preferences import NO_PREFERENCES, Preferences


class Score(NamedTuple):
    """Holds the planner's aims for the players present, in order of priority. Lower is better."""

    # Pairs seated against a wish.
    broken: int
    repeats: int
    max_meetings: int
    max_odd_turns: int
    # Counted like repeats, so it is least when the turns are shared evenly.
    odd_repeats: int
    # Meetings and odd tables that players have already had earlier in the season.
    season: int


class Tally:
    """Holds counts for the players present, each known by an index into `players`.

    An odd table is one of any size but `usual_size`.
    """

    def __init__(
        self,
        players: Sequence[int],
        usual_size: int,
        rounds: Iterable[Seating],
        preferences: Preferences = NO_PREFERENCES,
    ) -> None:
        self.players = players
        self.usual_size = usual_size
        self.index = {player: index for index, player in enumerate(players)}
        # One more index, who meets no one, pads small tables so that arrays stay rectangular.
        self.nobody = len(players)
        self.met = np.zeros((len(players) + 1, len(players) + 1), np.int16)
        self.odd_turns = np.zeros(len(players), np.int64)
        self.preferences = preferences
        self.broken = self.season = 0
        for seating in rounds:
            self.add(seating)
        # What has been played is past wishing for.
        self.broken = self.season = 0

    def after(self, rounds: Iterable[Seating]) -> Self:
        """Returns a new tally, with `rounds` counted too."""
        twin = copy(self)
        twin.met, twin.odd_turns = self.met.copy(), self.odd_turns.copy()
        for seating in rounds:
            twin.add(seating)
        return twin

    def add(self, seating: Seating) -> None:
        index = self.index
        pairs = [(index[a], index[b]) for a, b in seating.pairs() if a in index and b in index]
        first, second = np.array(pairs, np.intp).reshape(-1, 2).T
        self.met[first, second] += 1
        self.met[second, first] += 1
        odd_tables = (table for table in seating.tables if len(table) != self.usual_size)
        at_odd = [index[player] for table in odd_tables for player in table if player in index]
        self.odd_turns[at_odd] += 1

        wished, _, met_before, odd_before, weight = self.preferences
        if wished is not None:
            away = {index[player] for player in seating.byes if player in index}
            # Each pair that belongs together is broken until its meeting cancels that.
            self.broken += weight * sum(map(away.isdisjoint, self.preferences.together()))
            self.broken += int(wished[first, second].sum())
        if met_before is not None:
            self.season += int(met_before[first, second].sum())
        if odd_before is not None:
            self.season += int(odd_before[at_odd].sum())

    def pairs_by_meetings(self) -> list[int]:
        """Counts how many pairs have met never, once, twice and so on."""
        counts = np.bincount(self.met[self.met > 0], minlength=1) // 2
        counts[0] = comb(len(self.players), 2) - counts.sum()
        return [int(count) for count in counts]

    def score(self) -> Score:
        pairs = self.pairs_by_meetings()
        return Score(
            broken=self.broken,
            repeats=sum(count * comb(meetings, 2) for meetings, count in enumerate(pairs)),
            max_meetings=len(pairs) - 1,
            max_odd_turns=int(self.odd_turns.max()),
            odd_repeats=sum(comb(turns, 2) for turns in self.odd_turns.tolist()),
            season=self.season,
        )

    def score_after(self, rounds: Iterable[Seating]) -> Score:
        return self.after(rounds).score()
