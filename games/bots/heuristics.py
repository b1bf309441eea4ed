"""Chooses cards by heuristics, drawn from what cards and tricks cost and not from a hand's name.

They are the whole of `medium`, and they steer the playouts of `strong`, so they work on lanes.
Each is given a seat's own cards and `out`, all that the others hold between them.
"""

from functools import lru_cache

import numpy as np

from games.bots.lanes import Array, Cards, Lanes, count, either, lane, lowest
from games.bots.layout import Layout, places
from games.bots.position import Position

# Weights, where 1 is the risk of a card that is sure to win a trick.
_SURE_WINNER = np.float32(2)  # a lead that nobody can beat comes after every other
_LENGTH = np.float32(0.05)  # for each card held in a suit: a short suit is worth emptying
_OWN_PENALTIES = np.float32(0.3)  # leading a suit whose only penalties are one's own bares them
_UNGUARDED = np.float32(0.7)  # a suit with no low card
_DEAR = np.float32(0.4)  # a card that costs as much as an average trick
_SAFE_CARDS_EACH = 2  # with so many of a suit out, everyone is likely to follow

_SUITS = np.arange(4, dtype=np.int32)[:, None]


class Heuristic:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.lanes = layout, Lanes(layout)
        self.costly = self.lanes.split(layout.scoring)
        average_trick = sum(layout.cost) * layout.players / len(layout.cards) or 1
        self._weights = np.zeros((4, self.lanes.width), np.float32)
        for weights, suit in zip(self._weights, layout.suits, strict=True):
            weights[: suit.bit_count()] = [layout.cost[at] / average_trick for at in places(suit)]
        self._tiers = [self.lanes.split(tier) for tier in _tiers(layout)]

    def choose(self, position: Position) -> int:
        """Returns the place of the card to play."""
        lanes = self.lanes
        hand, out = lanes.split(position.hand), lanes.split(position.unseen)
        if not position.table:
            suit, bit = self.lead(hand, out, position.trick)
        elif position.hand & self.layout.suit[position.best]:
            suit, best = lanes.cards([position.best])
            to_come = self.layout.players - position.table.bit_count() - 1
            free = np.array([position.free])
            bit = self.follow(lane(hand, suit), out, (suit, best), free, to_come)
        else:
            suit, bit = self.discard(hand, out)
        return lanes.starts[int(suit[0])] + int(bit[0]).bit_length() - 1

    def lead(self, hand: Array, out: Array, trick: int) -> Cards:
        """Leads the low card least likely to win, or sheds a high one while tricks are free."""
        bit = lowest(hand)
        beaten, weight = out & self.lanes.under(_SUITS, bit), self._weight(bit)
        share = count(beaten) / np.maximum(count(out), np.float32(1))
        risk = share * share * (1 + weight) + _LENGTH * count(hand)
        risk += _OWN_PENALTIES * ((hand & self.costly != 0) & (out & self.costly == 0))
        risk = either(beaten == out, _SURE_WINNER + weight + (out == 0), risk)
        suit, bit = _best(-risk, bit)
        if not self.layout.cost[trick] and trick < self.layout.last_scoring_trick:
            free = ~((hand | out) & self.costly).any(axis=0)
            suit[free], bit[free] = self.discard(hand[:, free], out[:, free])
        return suit, bit

    def follow(self, mine: Array, out: Array, best: Cards, free: Array, to_come: int) -> Array:
        """Ducks with the costliest card that loses, but takes a free trick with a high one."""
        lanes, led = self.lanes, best[0]
        costly, tiers = self.costly.take(led), [tier.take(led) for tier in self._tiers]
        theirs, losers = lane(out, led), mine & lanes.under(*best)
        cheapest = _last_held(mine, tiers[::-1])
        if to_come:
            low = lowest(cheapest)
            cheapest = either(theirs & ~lanes.under(led, low) != 0, low, cheapest)
        choice = either(losers != 0, _last_held(losers, tiers), cheapest)
        if free.any():
            plain = mine & ~costly
            safe = free & (plain != 0) & (losers & costly == 0)
            if to_come:
                all_follow = count(theirs) >= _SAFE_CARDS_EACH * self.layout.players
                safe &= (all_follow & (theirs & costly == 0)) | ~(out & self.costly).any(axis=0)
            choice = either(safe, plain, choice)
        return lanes.highest(choice)

    def discard(self, hand: Array, out: Array) -> Cards:
        """Discards the card likeliest to cost points later: costly, high, and unguarded."""
        bit = self.lanes.highest(_last_held(hand, self._tiers))
        beaten = count(out & self.lanes.under(_SUITS, bit))
        danger = (beaten + _UNGUARDED * count(out & (lowest(hand) - 1))) / (count(out) + 1)
        return _best(danger + _DEAR * self._weight(bit) - _LENGTH * count(hand), bit)

    def _weight(self, bit: Array) -> Array:
        return self._weights.take(self.lanes.number(bit) + _SUITS * self.lanes.width, mode="clip")


def _tiers(layout: Layout) -> list[int]:
    """Lists the cheapest cards of each suit, then the next cheapest, and so on."""
    tiers: dict[int, int] = {}
    for suit in layout.suits:
        costs = sorted({layout.cost[place] for place in places(suit)})
        for place in places(suit):
            tier = costs.index(layout.cost[place])
            tiers[tier] = tiers.get(tier, 0) | 1 << place
    return [tiers[tier] for tier in sorted(tiers)]


def _last_held(cards: Array, tiers: list[Array]) -> Array:
    """Keeps those of the cards that are in the last tier to have any."""
    found = cards
    for tier in tiers[1:]:
        found = either(cards & tier != 0, cards & tier, found)
    return found


def _best(score: Array, bit: Array) -> Cards:
    """Picks the best scoring of one card in each suit. The suit rides in the key's lowest bits."""
    key = ((score * 1024).astype(np.int32) + (bit != 0) * np.int32(1 << 24)) << 2 | _SUITS
    suit = (key.max(axis=0) & 3).astype(np.intp)
    return suit, lane(bit, suit)


@lru_cache(maxsize=128)
def heuristic_for(layout: Layout) -> Heuristic:
    return Heuristic(layout)
