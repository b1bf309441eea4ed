"""The search trusts running totals and predicted costs; here both face a recount."""

from random import Random

import numpy as np

from tournaments.seating.search.draw import draw_round
from tournaments.seating.search.layout import Layout
from tournaments.seating.search.preferences import preferences_of
from tournaments.seating.search.swaps import FORBIDDEN, Prices, price_swaps
from tournaments.seating.search.tally import Score, Tally
from tournaments.seating.wishes import Wishes

REPEAT = 1000


def priced(score: Score) -> int:
    return REPEAT * score.repeats + score.odd_repeats


def test_a_swap_costs_what_was_predicted() -> None:
    rng = Random(0)
    nothing_yet = Tally(range(13), usual_size=4, rounds=())
    rounds = [draw_round(nothing_yet, (4, 5, 3), (bye,), rng) for bye in range(6)]
    past = nothing_yet.after(rounds[:2])
    layout = Layout(past, rounds[2:])
    prices = Prices(meeting=REPEAT * np.arange(8), odd_turn=np.arange(8))

    for _ in range(200):
        before = layout.score
        swaps = price_swaps(layout, prices, rng)
        row, partner = rng.choice(np.argwhere(swaps.cost < FORBIDDEN).tolist())
        layout.swap(swaps.rounds[row], swaps.movers[row], partner)

        assert layout.score == past.after(layout.seatings(layout.table)).score()
        assert priced(layout.score) - priced(before) == swaps.cost[row, partner]


def test_so_does_a_swap_under_wishes_and_a_season() -> None:
    rng = Random(0)
    wishes = Wishes({0: 0, 1: 0, 2: 1}, frozenset({frozenset((3, 4))}))
    preferences = preferences_of(range(13), 5, wishes, {frozenset((5, 6)): 2}, {7: 1, 8: 3})
    past = Tally(range(13), 4, (), preferences)
    layout = Layout(past, [draw_round(past, (4, 5, 3), (bye,), rng) for bye in range(4)])
    pair = REPEAT**2 * preferences.wished.astype(int) + preferences.met_before
    prices = Prices(REPEAT * np.arange(8), np.arange(8), pair, preferences.odd_before)

    def with_preferences(score: Score) -> int:
        return REPEAT**2 * score.broken + priced(score) + score.season

    for _ in range(200):
        before = layout.score
        swaps = price_swaps(layout, prices, rng)
        row, partner = rng.choice(np.argwhere(swaps.cost < FORBIDDEN).tolist())
        layout.swap(swaps.rounds[row], swaps.movers[row], partner)

        assert layout.score == past.score_after(layout.seatings(layout.table))
        assert with_preferences(layout.score) - with_preferences(before) == swaps.cost[row, partner]
