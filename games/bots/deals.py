"""Guesses at the hidden cards, in ways that agree with the suits shown void."""

from itertools import product

import numpy as np
from numpy.random import Generator

from games.bots.heuristics import heuristic_for
from games.bots.lanes import Array, count
from games.bots.layout import places
from games.bots.position import Position

_SUIT_SETS = np.array(list(product((0, 1), repeat=4))[1:-1], np.float32)


def possible_deals(position: Position, deals: int, random: Generator) -> Array:
    """Guesses deals, as lanes by suit, seat and deal. None is wasted, however tight the voids."""
    lanes = heuristic_for(position.layout).lanes
    unseen = lanes.split(position.unseen)
    shapes = _shapes(position, count(unseen), deals, random)
    hands = np.zeros(shapes.shape, lanes.word)
    for suit, cards in enumerate(unseen[:, 0]):
        bits = np.array([1 << place for place in places(int(cards))], lanes.word)
        # With running sums of the shuffled suit, any stretch of it is one subtraction.
        sums = np.zeros((len(bits) + 1, deals), lanes.word)
        sums[1:] = bits[random.random((deals, len(bits))).argsort()].T.cumsum(axis=0)
        ends = np.take_along_axis(sums, shapes[suit].cumsum(axis=0), axis=0)
        hands[suit] = np.diff(ends, axis=0, prepend=0)
    hands[:, position.seat] = lanes.split(position.hand)
    return hands


def _shapes(position: Position, unseen: Array, deals: int, random: Generator) -> Array:
    """Draws how many of each suit each of the other seats holds."""
    suits, sizes = position.layout.suits, np.array(position.sizes)
    allowed = np.array(
        [[bool(suit & position.unseen & ~void) for suit in suits] for void in position.voids]
    )
    seats = [seat for seat in range(len(sizes)) if seat != position.seat and sizes[seat]]
    seats.sort(key=lambda seat: int(allowed[seat] @ unseen[:, 0]))
    shapes = np.zeros((4, len(sizes), deals), np.intp)
    left = unseen.repeat(deals, axis=1).astype(np.float32)
    for at, seat in enumerate(seats[:-1]):
        later = seats[at + 1 :]
        # A suit with little room elsewhere is the likelier to be here.
        odds = allowed[seat] / (sizes[seat] / 2 + sizes[later] @ allowed[later])
        # Hall's condition: a set of suits must keep enough cards for the seats confined to it.
        needs = ((1 - _SUIT_SETS) @ allowed[later].T == 0) @ sizes[later]
        before = left.copy()
        for draw in random.random((sizes[seat], deals)):
            _take_one(left, odds, needs, draw)
        shapes[:, seat] = before - left
    if seats:
        shapes[:, seats[-1]] = left
    return shapes


def _take_one(left: Array, odds: Array, needs: Array, draw: Array) -> None:
    chances = left * odds[:, None]
    for suits, need in zip(_SUIT_SETS[needs > 0] > 0, needs[needs > 0], strict=True):
        chances[suits] *= left[suits].sum(axis=0) > need
    for suit in range(1, 4):
        chances[suit] += chances[suit - 1]
    left -= (chances[:3] <= draw * chances[3]).sum(axis=0) == np.arange(4)[:, None]
