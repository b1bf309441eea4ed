"""Runs a tabu search over swaps of two players in one round.

Its budget counts swaps priced, never seconds, so a seed gives the same plan on any machine.
"""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from tournaments.seating.schedule import Seating
from tournaments.seating.search.layout import Layout
from tournaments.seating.search.preferences import Integers
from tournaments.seating.search.swaps import FORBIDDEN, Prices, Swaps, price_swaps
from tournaments.seating.search.tally import Score, Tally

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


def separate(
    past: Tally, rounds: Sequence[Seating], floor: Score, rng: Random, *, rivals: int = 1
) -> list[Seating]:
    """Works on wishes and repeats alone: pricing the lesser aims too makes every step dearer.

    Like each pass, it keeps the byes, never returns a worse score, and stops on reaching `floor`.
    The budget is shared between `rivals` searches.
    """
    search = _Search(Layout(past, rounds), _prices(past, rounds, _had(past, rounds)), rng)
    return search.run(_SEPARATING_BUDGET // rivals, until=lambda best: best[:2] <= floor[:2])


def even_out(past: Tally, rounds: Sequence[Seating], floor: Score, rng: Random) -> list[Seating]:
    """Shares out the repeats and the turns at odd tables."""
    meeting, odd_turn = _fair_prices(past, rounds)
    # Meetings alone first, or the pull of the odd tables can keep one pair together.
    few_enough = max(floor.max_meetings, 2)
    if past.score_after(rounds).max_meetings > few_enough:
        had = _had(past, rounds)
        steep = had * np.where(had < few_enough, 1, 4)
        search = _Search(Layout(past, rounds), _prices(past, rounds, steep), rng)
        rounds = search.run(_EVENING_BUDGET, until=lambda best: best.max_meetings <= few_enough)
    search = _Search(Layout(past, rounds), _prices(past, rounds, meeting, odd_turn), rng)
    return search.run(_EVENING_BUDGET, until=lambda best: best[:-1] <= floor[:-1])


def freshen(past: Tally, rounds: Sequence[Seating], rng: Random) -> list[Seating]:
    """Avoids the meetings and odd tables of earlier in the season, where that costs nothing."""
    _, _, met_before, odd_before, _ = past.preferences
    meeting, odd_turn = _fair_prices(past, rounds)
    prices = _prices(past, rounds, _NIGHT * meeting, _NIGHT * odd_turn, met_before)
    search = _Search(Layout(past, rounds), prices._replace(odd_player=odd_before), rng)
    return search.run(_SEASON_BUDGET, until=lambda best: not best.season)


def _had(past: Tally, rounds: Sequence[Seating]) -> Integers:
    """Lists every count of meetings or turns that can come about."""
    return np.arange(int(max(past.met.max(), past.odd_turns.max())) + len(rounds) + 1)


def _fair_prices(past: Tally, rounds: Sequence[Seating]) -> tuple[Integers, Integers]:
    had = _had(past, rounds)
    # Between plans with equal repeats, this term prefers many having a few to one having many.
    often = had * (had - 1)
    return 64 * had + 2 * often, 8 * had + 4 * often


def _prices(
    past: Tally,
    rounds: Sequence[Seating],
    meeting: Integers,
    odd_turn: Integers | None = None,
    pair: Integers | None = None,
) -> Prices:
    """Returns these prices, with a wish dearer than anything else that one swap can change."""
    wished = past.preferences.wished
    if wished is None:
        return Prices(meeting, odd_turn, pair)
    wishes = wished * (64 * meeting[-1])
    content = np.zeros(len(past.players), np.int64)
    for a, b in past.preferences.together():
        content[[a, b]] += wishes[a, b] + meeting[past.met[a, b] + len(rounds) - 1]
    return Prices(meeting, odd_turn, wishes if pair is None else wishes + pair, content=content)


class _Search:
    """Always makes the cheapest swap, even for the worse, but may not undo it straight away."""

    def __init__(self, layout: Layout, prices: Prices, rng: Random) -> None:
        self.layout, self.prices, self.rng = layout, prices, rng
        self.best = layout.score
        self.step = 0
        self.rests_until = np.zeros_like(layout.table)

    def run(self, budget: int, until: Callable[[Score], bool]) -> list[Seating]:
        """Returns the best rounds seen on the way."""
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
        """Lets a resting player move only if that promises the best plan yet."""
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
