"""Tabu search over swaps of two players in one round.

Its budget counts swaps priced, never seconds, so a seed gives the same plan on any machine.
"""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from tournaments.seating.layout import Layout
from tournaments.seating.leanings import Integers
from tournaments.seating.schedule import Seating
from tournaments.seating.swaps import FORBIDDEN, Prices, Swaps, price_swaps
from tournaments.seating.tally import Score, Tally

_SEPARATING_BUDGET = 6_000_000
_EVENING_BUDGET = 1_500_000
_SEASON_BUDGET = 1_500_000
# How far the aims of the night outweigh those of the season.
_NIGHT = 8
# Large events get more, or they would run out before each seat had been looked at.
_BUDGET_PER_SEAT = 100
# What a step costs over and above the swaps that it prices.
_STEP_OVERHEAD = 1000
# For how many steps a player who has moved stays put. Chance keeps the search out of cycles.
_REST = (2, 6)


def improve(past: Tally, rounds: Sequence[Seating], floor: Score, rng: Random) -> list[Seating]:
    """Rounds with the same byes and a score no worse. Reaching `floor` ends the search early."""
    had = np.arange(int(max(past.met.max(), past.odd_turns.max())) + len(rounds) + 1)

    # Wishes and repeats come first: pricing the lesser aims as well makes every step dearer.
    separating = _Search(Layout(past, rounds), _prices(past, had), rng)
    rounds = separating.run(_SEPARATING_BUDGET, until=lambda best: best[:2] <= floor[:2])

    # Between plans with equal repeats, this term prefers many having a few to one having many.
    often = had * (had - 1)
    meeting, odd_turn = 64 * had + 2 * often, 8 * had + 4 * often
    evening = _Search(Layout(past, rounds), _prices(past, meeting, odd_turn), rng)
    rounds = evening.run(_EVENING_BUDGET, until=lambda best: best[:-1] <= floor[:-1])

    _, _, met_before, odd_before = past.leanings
    if met_before is None and odd_before is None:
        return list(rounds)
    prices = _prices(past, _NIGHT * meeting, _NIGHT * odd_turn, met_before)
    seasoning = _Search(Layout(past, rounds), prices._replace(odd_player=odd_before), rng)
    return seasoning.run(_SEASON_BUDGET, until=lambda best: best <= floor)


def _prices(
    past: Tally, meeting: Integers, odd_turn: Integers | None = None, pair: Integers | None = None
) -> Prices:
    """These prices, with a wish dearer than anything else that one swap can change."""
    wished = past.leanings.wished
    if wished is None:
        return Prices(meeting, odd_turn, pair)
    wishes = wished * (64 * meeting[-1])
    content = wishes.clip(max=0).sum(axis=1)[:-1]
    return Prices(meeting, odd_turn, wishes if pair is None else wishes + pair, content=content)


class _Search:
    """Always makes the cheapest swap, even for the worse, but may not undo it straight away."""

    def __init__(self, layout: Layout, prices: Prices, rng: Random) -> None:
        self.layout, self.prices, self.rng = layout, prices, rng
        self.best = layout.score
        self.step = 0
        self.rests_until = np.zeros_like(layout.table)

    def run(self, budget: int, until: Callable[[Score], bool]) -> list[Seating]:
        """The best rounds seen on the way."""
        layout = self.layout
        best_table = layout.table.copy()
        budget += _BUDGET_PER_SEAT * layout.table.size
        while budget > 0 and not until(self.best):
            swaps = price_swaps(layout, self.prices, self.rng)
            self._forbid_resting(swaps)
            self._make_cheapest(swaps)
            if layout.score < self.best:
                self.best, best_table = layout.score, layout.table.copy()
            self.step += 1
            budget -= _STEP_OVERHEAD + swaps.cost.size
        return layout.seatings(best_table)

    def _forbid_resting(self, swaps: Swaps) -> None:
        """A resting player moves only if that promises the best plan yet."""
        resting = self.rests_until.take(swaps.rounds, axis=0) > self.step
        resting |= self.rests_until[swaps.rounds, swaps.movers, None] > self.step
        record = (self.best.repeats - self.layout.score.repeats) * self.prices.meeting[1]
        swaps.cost[resting & (swaps.cost >= record)] = FORBIDDEN

    def _make_cheapest(self, swaps: Swaps) -> None:
        cheapest = swaps.cost.min(initial=FORBIDDEN)
        if cheapest == FORBIDDEN:
            return
        rows, partners = (swaps.cost == cheapest).nonzero()
        tie = self.rng.randrange(len(rows))
        round_, mover = swaps.rounds.item(rows[tie]), swaps.movers.item(rows[tie])
        partner = partners.item(tie)
        self.layout.swap(round_, mover, partner)
        for player in (mover, partner):
            self.rests_until[round_, player] = self.step + self.rng.randint(*_REST)
