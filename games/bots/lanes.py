"""Holds many playouts side by side in NumPy arrays, whose last axis is the playout.

A set of cards is four numbers, a lane of bits for each suit, so that four packs still fit in
machine words. One card is a suit's number and a single bit.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.bots.layout import Layout, places

Array = NDArray[Any]
Cards = tuple[Array, Array]
"""A card for each playout: its suit, and its bit."""

count = np.bitwise_count

# For each size of word: its types, and where a float keeps its exponent.
_Sizes = tuple[type[np.signedinteger[Any]], type[np.floating[Any]], int, int]
_NARROW: _Sizes = (np.int32, np.float32, 23, 127)
_WIDE: _Sizes = (np.int64, np.float64, 52, 1023)


class Lanes:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.starts = [min(places(suit), default=0) for suit in layout.suits]
        self.width = max(suit.bit_count() for suit in layout.suits)
        self.word, self._float, self._shift, self._bias = _NARROW if self.width < 24 else _WIDE
        self._spare_copies = max(copies.bit_count() for copies in layout.copies.values()) - 1
        self._repeats = self.split(sum(each & (each - 1) for each in layout.copies.values()))[:, 0]

    def split(self, mask: int) -> Array:
        """Returns a layout's mask as a column of four lanes."""
        suits = zip(self.layout.suits, self.starts, strict=True)
        return np.array([[(mask & suit) >> start] for suit, start in suits], self.word)

    def cards(self, chosen: list[int]) -> Cards:
        """Returns the cards at these places of the layout."""
        suits = [self.layout.suits.index(self.layout.suit[place]) for place in chosen]
        bits = [1 << (place - self.starts[suit]) for place, suit in zip(chosen, suits, strict=True)]
        return np.array(suits, np.intp), np.array(bits, self.word)

    def number(self, bits: Array) -> Array:
        """Numbers the highest bit by a float's exponent. It is negative if no bit is set."""
        number: Array = (bits.astype(self._float).view(self.word) >> self._shift) - self._bias
        return number

    def highest(self, bits: Array) -> Array:
        power: Array = bits.astype(self._float).view(self.word) & (-1 << self._shift)
        return power.view(self._float).astype(self.word)

    def under(self, suit: Array, bit: Array) -> Array:
        """Returns the cards that lose to this one when played later, so not its own copies."""
        for _ in range(self._spare_copies):
            bit = bit - ((bit & self._repeats[suit]) >> 1)
        return bit - 1


def lowest(bits: Array) -> Array:
    bit: Array = bits & -bits
    return bit


def either(test: Array, chosen: Array, otherwise: Array) -> Array:
    """Does `np.where` without a branch, which is several times quicker on a coin-toss test."""
    mixed: Array = otherwise + (chosen - otherwise) * test
    return mixed


def lane(cards: Array, suit: Array) -> Array:
    """Returns, for each playout, the lane of its own suit."""
    bits: Array = cards.take(suit * len(suit) + np.arange(len(suit)))
    return bits
