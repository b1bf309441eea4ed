"""Rules of thumb, drawn from what the hand's cards and tricks cost and not from its name.

They are the whole of `medium`, and they steer the playouts of `strong`, so they must be quick.
Each is given a seat's own cards and `out`, all that the others hold between them.
"""

from functools import lru_cache

from games.bots.layout import Layout
from games.bots.position import Position

P = dict(
    own=0.5, guard=0.5, rank=1.0, short=0.02, safe=2.5, dump=0.5, lead=1.0, bare=0.5, risk=0.15
)


class Thumb:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        cards = len(layout.cards)
        self.costly = layout.scoring & layout.deck
        self.suit, self.under, self.cost = layout.suit, layout.under, layout.cost
        self.suits = layout.suits
        self.players = layout.players
        # What an average trick costs, and so what a high card is likely to bring in.
        self.usual = sum(layout.cost) * layout.players / cards or 1.0
        self.tiers = [
            sum(1 << place for place in range(cards) if layout.cost[place] == cost)
            for cost in sorted(set(layout.cost[:cards]), reverse=True)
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
        cost = self.cost
        if not (cost[trick] or (out | hand) & self.costly):
            return self.discard(hand, out)
        choice, least = 0, 1e9
        for suit in self.suits:
            if mine := hand & suit:
                place = (mine & -mine).bit_length() - 1
                theirs = out & suit
                count = theirs.bit_count()
                below = (theirs & self.under[place]).bit_count()
                if below == count:
                    risk = 2 + cost[place] / self.usual + (not count)
                else:
                    risk = (below / count) ** P["lead"] * (1 + cost[place] / self.usual)
                    risk += P["short"] * mine.bit_count()
                    if mine & self.costly and not theirs & self.costly:
                        risk += P["risk"]
                if risk < least:
                    choice, least = place, risk
        return choice

    def follow(self, mine: int, out: int, best: int, pot: int, to_come: int) -> int:
        """Duck with the dearest card that loses, but take a free trick with a high one."""
        costly = self.costly
        losers = mine & self.under[best]
        if losers & costly:
            for tier in self.tiers:
                if losers & tier:
                    return (losers & tier).bit_length() - 1
        if not pot and (plain := mine & ~costly):
            theirs = out & self.suit[best]
            if not (to_come and out & costly) or (
                not theirs & costly and theirs.bit_count() >= P["safe"] * self.players
            ):
                return plain.bit_length() - 1
        if losers:
            return losers.bit_length() - 1
        for tier in reversed(self.tiers):
            if cheapest := mine & tier:
                break
        lowest = (cheapest & -cheapest).bit_length() - 1
        if to_come and (out & self.suit[best]) >> lowest:
            return lowest
        return cheapest.bit_length() - 1

    def discard(self, hand: int, out: int) -> int:
        """The card likeliest to cost points later: dear, high, and with few low ones to guard it."""
        cost, under, costly, usual = self.cost, self.under, self.costly, self.usual
        choice, most = 0, -1e9
        for suit in self.suits:
            if mine := hand & suit:
                theirs = out & suit
                place = mine.bit_length() - 1
                if mine & costly:
                    for tier in self.tiers:
                        if mine & tier:
                            place = (mine & tier).bit_length() - 1
                            break
                count = theirs.bit_count() + 1
                high = (theirs & under[place]).bit_count() / count
                bare = (theirs & (mine & -mine) - 1).bit_count() / count
                danger = high + P["bare"] * bare - P["short"] * mine.bit_count()
                danger += cost[place] / usual * (P["own"] + P["dump"] * high)
                if danger > most:
                    choice, most = place, danger
        return choice


@lru_cache(maxsize=128)
def thumb_for(layout: Layout) -> Thumb:
    return Thumb(layout)
