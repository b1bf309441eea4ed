"""Finds which swaps are worth a look at one step of the search, and what each would cost.

This is the hot loop, hence `take` on flat offsets where indexing would read better.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from tournaments.seating.search.layout import BYE, Layout
from tournaments.seating.search.preferences import Integers

FORBIDDEN = 1 << 60
# A step looks at about this many seats and swaps, so it costs much the same in any field.
_SEATS_A_STEP = 1000
_SWAPS_A_STEP = 1500


class Prices(NamedTuple):
    """Prices one more meeting, or turn at an odd table, for whoever has had 0, 1, 2... already."""

    meeting: Integers
    odd_turn: Integers | None = None
    # On top of that: a price for each pair, and for each player at an odd table.
    pair: Integers | None = None
    odd_player: Integers | None = None
    # The least that each player's table can cost; below zero for those who belong together.
    content: Integers | int = 0


class Swaps(NamedTuple):
    """Holds `cost[i, partner]`, the change if `movers[i]` and `partner` swap in `rounds[i]`."""

    rounds: Integers
    movers: Integers
    cost: Integers


def price_swaps(layout: Layout, prices: Prices, rng: Random) -> Swaps:
    """Prices the swaps of players who are badly seated with everyone else in their round."""
    met, odd_turns = layout.tally.met, layout.tally.odd_turns
    all_rounds, field = layout.table.shape
    window = _some(all_rounds, _SEATS_A_STEP // field, rng)
    mates, at_odd = layout.mates[:, window], layout.at_odd[window]

    # What each player's table costs now. An empty chair gives -1, which clips to the free price.
    pairs = mates + np.arange(field) * len(met)
    staying = prices.meeting.take(met.take(pairs) - 1, mode="clip").sum(axis=0)
    if prices.pair is not None:
        staying += prices.pair.take(pairs).sum(axis=0)
    troubled = staying > prices.content
    if prices.odd_turn is not None:
        troubled |= at_odd * odd_turns > odd_turns.min() + 1
    if prices.odd_player is not None:
        troubled |= at_odd * prices.odd_player > 0
    troubled &= layout.table[window] != BYE
    rounds, movers = troubled.nonzero()
    chosen = _some(len(movers), _SWAPS_A_STEP // field, rng)
    rounds, movers = rounds[chosen], movers[chosen]

    # The mover joins the partner's mates, the partner the mover's, and both leave their own.
    rows = np.arange(len(movers))[:, None]
    mover_joins = prices.meeting.take(met.take(movers, axis=0))
    left_behind = mates[:, rounds, movers]
    partner_joins = prices.meeting.take(met.take(left_behind, axis=0))
    if prices.pair is not None:
        mover_joins += prices.pair.take(movers, axis=0)
        partner_joins += prices.pair.take(left_behind, axis=0)
    cost = mover_joins.take(mates.take(rounds, axis=1) + rows * len(met)).sum(axis=0)
    cost += partner_joins.sum(axis=0)[:, :field]
    cost -= staying.take(rounds, axis=0) + staying[rounds, movers, None]
    if prices.odd_turn is not None:
        turn = prices.odd_turn.take(odd_turns - at_odd)
        if prices.odd_player is not None:
            turn += prices.odd_player
        passed = at_odd[rounds, movers, None] - at_odd[rounds]
        cost += passed * (turn[rounds] - turn[rounds, movers, None])

    rounds = np.arange(all_rounds)[window][rounds]
    table = layout.table.take(rounds, axis=0)
    cost[(table == layout.table[rounds, movers, None]) | (table == BYE)] = FORBIDDEN
    return Swaps(rounds, movers, cost)


def _some(count: int, limit: int, rng: Random) -> slice:
    """Picks at most `limit` of `count` things, never none, evenly spaced from a random start."""
    stride = max(1, -(-count // max(1, limit)))
    return slice(rng.randrange(stride), None, stride)
