"""Finds the guesses at the hidden cards that best explain what the others played.

Whoever discards a small club in the hand of the king of spades probably does not hold the king.
"""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from games.bots.deals import possible_deals
from games.bots.heuristics import heuristic_for
from games.bots.lanes import Array, count
from games.bots.position import Position

_SENSIBLE = 0.8  # how often a sensible player agrees with the rules of thumb
_CARELESS = 0.1  # the chance, before any play, that a seat plays at random and tells us nothing


def likely_deals(position: Position, guesses: int, deals: int, random: Generator) -> Array:
    """Draws `deals` from `guesses` possible ones, each in proportion to its likelihood."""
    if all(seat == position.seat for seat, _place in position.plays):
        return possible_deals(position, deals, random)
    hands = possible_deals(position, guesses, random)
    sensible, careless = np.ones((2, position.layout.players, guesses))
    for seat, agrees, legal in _evidence(position, hands):
        sensible[seat] *= _SENSIBLE * agrees + (1 - _SENSIBLE) / legal
        careless[seat] /= legal
    # In logarithms, since the product over a big table can be too small for a float.
    fit = np.log((1 - _CARELESS) * sensible + _CARELESS * careless).sum(axis=0)
    running = np.exp(fit - fit.max()).cumsum()
    evenly = (np.arange(deals) + random.random()) * running[-1] / deals
    likely: Array = hands.take(running.searchsorted(evenly), axis=2, mode="clip")
    return likely


def _evidence(position: Position, hands: Array) -> Iterator[tuple[int, Array, Array]]:
    """Yields, for each card of another seat and by guess, whether it is usual, and of how many."""
    layout, heuristic, size = position.layout, heuristic_for(position.layout), hands.shape[-1]
    lanes, played = heuristic.lanes, [0] * layout.players
    for seat, place in position.plays:
        played[seat] |= 1 << place
    live, table, best = layout.deck, 0, 0
    for number, (seat, place) in enumerate(position.plays):
        trick, turn = len(layout.cards) + number // layout.players, number % layout.players
        follows = turn and layout.suit[place] == layout.suit[best]
        if seat != position.seat:
            hand = hands[:, seat] | lanes.split(played[seat] & live)
            out, (suit, bit) = lanes.split(live) ^ hand, lanes.cards([place])
            if follows:
                led, winning = (each.repeat(size) for each in lanes.cards([best]))
                free = np.full(size, not (table | 1 << trick) & layout.scoring)
                to_come, hand = layout.players - turn - 1, hand[suit]
                usual = led, heuristic.follow(hand[0], out, (led, winning), free, to_come)
            else:
                usual = heuristic.discard(hand, out) if turn else heuristic.lead(hand, out, trick)
            agrees = (usual[0] == suit) & (lanes.under(*usual) == lanes.under(suit, bit))
            yield seat, agrees, count(hand).sum(axis=0)
        if not turn or (follows and not layout.under[best] >> place & 1):
            best = place
        live, table = live ^ 1 << place, (table if turn else 0) | 1 << place
