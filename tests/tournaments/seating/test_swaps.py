"""The search trusts running totals and predicted costs; here both face a recount."""

from random import Random

import numpy as np

from tournaments.seating.draw import draw_round
from tournaments.seating.layout import Layout
from tournaments.seating.swaps import FORBIDDEN, Prices, price_swaps
from tournaments.seating.tally import Score, Tally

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
