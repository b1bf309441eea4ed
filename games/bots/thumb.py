"""Rules of thumb, drawn from what the hand's cards and tricks cost and not from its name.

They are the whole of `medium`, and they steer the playouts of `strong`, so they must be quick.
Each is given a seat's own cards and `out`, all that the others hold between them, and answers
with a card's place.
"""

from functools import lru_cache
from math import inf

from games.bots.layout import Layout
from games.bots.position import Position

# Weights, where 1 is the risk of a card that is sure to win a trick.
_SURE_WINNER = 2  # a lead that nobody can beat comes after every other
_LENGTH = 0.05  # for each card held in a suit: a short suit is worth emptying
_OWN_PENALTIES = 0.3  # leading a suit whose only penalties are one's own strips their guards
_UNGUARDED = 0.7  # a suit with no low card
_DEAR = 0.4  # a card that costs as much as an average trick
_SAFE_CARDS_EACH = 2  # with so many of a suit out, everyone is likely to follow


class Thumb:
    def __init__(self, layout: Layout) -> None:
        cards = range(len(layout.cards))
        self.suits, self.suit, self.under = layout.suits, layout.suit, layout.under
        self.players = layout.players
        self.costly = layout.scoring & layout.deck
        average_trick = sum(layout.cost) * layout.players / len(cards) or 1
        self.weight = [cost / average_trick for cost in layout.cost]
        self.dearest_first = [
            sum(1 << place for place in cards if layout.cost[place] == cost)
            for cost in sorted({layout.cost[place] for place in cards}, reverse=True)
        ]

    def choose(self, position: Position) -> int:
        hand, out, best = position.hand, position.unseen, position.best
        if not position.table:
            return self.lead(hand, out, position.trick)
        if not hand & self.suit[best]:
            return self.discard(hand, out)
        to_come = self.players - position.table.bit_count() - 1
        return self.follow(position.legal, out, best, position.pot, to_come)

    def lead(self, hand: int, out: int, trick: int) -> int:
        """The low card least likely to win; while tricks are free, a high one to be rid of it."""
        weight, costly = self.weight, self.costly
        if not (weight[trick] or (out | hand) & costly):
            return self.discard(hand, out)
        choice, least = 0, inf
        for suit in self.suits:
            if mine := hand & suit:
                place = (mine & -mine).bit_length() - 1
                theirs = out & suit
                beaten = theirs & self.under[place]
                if beaten == theirs:
                    risk = _SURE_WINNER + weight[place] + (not theirs)
                else:
                    share = beaten.bit_count() / theirs.bit_count()
                    risk = share * share * (1 + weight[place]) + _LENGTH * mine.bit_count()
                    if mine & costly and not theirs & costly:
                        risk += _OWN_PENALTIES
                if risk < least:
                    choice, least = place, risk
        return choice

    def follow(self, mine: int, out: int, best: int, pot: int, to_come: int) -> int:
        """Duck with the dearest card that loses, but take a free trick with a high one."""
        costly, theirs, losers = self.costly, out & self.suit[best], mine & self.under[best]
        if losers & costly:
            return self._dearest(losers)
        if not pot and (plain := mine & ~costly):
            if not (to_come and out & costly):
                return plain.bit_length() - 1
            if not theirs & costly and theirs.bit_count() >= _SAFE_CARDS_EACH * self.players:
                return plain.bit_length() - 1
        if losers:
            return losers.bit_length() - 1
        for tier in reversed(self.dearest_first):
            if cheapest := mine & tier:
                break
        lowest = (cheapest & -cheapest).bit_length() - 1
        may_be_beaten = to_come and theirs & ~self.under[lowest]
        return lowest if may_be_beaten else cheapest.bit_length() - 1

    def discard(self, hand: int, out: int) -> int:
        """The card likeliest to cost points later: dear, high, with no low one to guard it."""
        choice, most = 0, -inf
        for suit in self.suits:
            if mine := hand & suit:
                theirs = out & suit
                place = self._dearest(mine) if mine & self.costly else mine.bit_length() - 1
                beaten = (theirs & self.under[place]).bit_count()
                below_all = (theirs & ((mine & -mine) - 1)).bit_count()
                danger = (beaten + _UNGUARDED * below_all) / (theirs.bit_count() + 1)
                danger += _DEAR * self.weight[place] - _LENGTH * mine.bit_count()
                if danger > most:
                    choice, most = place, danger
        return choice

    def _dearest(self, cards: int) -> int:
        for tier in self.dearest_first:
            if cards & tier:
                break
        return (cards & tier).bit_length() - 1


@lru_cache(maxsize=128)
def thumb_for(layout: Layout) -> Thumb:
    return Thumb(layout)
