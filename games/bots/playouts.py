"""Plays out the rest of a hand thousands of times at once. For speed, nothing is checked."""

from collections.abc import Callable

import numpy as np

from games.bots.heuristics import heuristic_for
from games.bots.lanes import Array, Cards, count, either, lane, lowest
from games.bots.position import Position

_SUITS = np.arange(4)[:, None]


def play_out(
    position: Position,
    deals: Array,
    first: Cards,
    care: float,
    draw: Callable[[], Array],
    log: list[Cards] | None = None,
) -> Array:
    """Returns the hand's points by seat and playout, when the seat to play begins with `first`.

    Every later card follows the rules of thumb with the chance `care`, and is otherwise any legal
    one; `draw` gives each playout a number from 0 to 1. Play stops when nothing that counts is
    left. `log` is given each card.
    """
    tables, cards = _Tables(position, deals), first
    while True:
        if log is not None:
            log.append(cards)
        tables.lay(cards)
        if tables.turn == position.layout.players:
            tables.gather()
            if tables.settled():
                return tables.points()
        cards = tables.choose(care, draw())


class _Tables:
    """Plays all playouts in step, a card at a time, so `hands` starts from each one's leader."""

    def __init__(self, position: Position, deals: Array) -> None:
        self.position, self.layout, self.heuristic = (
            position,
            position.layout,
            heuristic_for(position.layout),
        )
        lanes, size = self.heuristic.lanes, deals.shape[-1]
        self.lanes, self.seats = lanes, np.arange(self.layout.players)[:, None]
        self.hands = np.roll(deals, -position.leader, axis=1)
        self.live = lanes.split(position.hand | position.unseen).repeat(size, axis=1)
        self.table = lanes.split(position.table).repeat(size, axis=1)
        self.taken = np.zeros_like(deals)
        self.winners: dict[int, Array] = {}
        self.trick, self.turn = position.trick, position.table.bit_count()
        self.leader = np.full(size, position.leader)
        self.ahead = np.full(size, (position.winner - position.leader) % self.layout.players)
        self.led, self.best = (each.repeat(size) for each in lanes.cards([max(position.best, 0)]))

    def choose(self, care: float, draw: Array) -> Cards:
        hand = np.ascontiguousarray(self.hands[:, self.turn])
        if not care:
            return self._at_random(hand, self.led, draw)
        suit, bit = self._by_heuristic(hand)
        if len(rows := np.flatnonzero(draw >= care)):
            again = (draw[rows] - care) / (1 - care)
            suit[rows], bit[rows] = self._at_random(hand.take(rows, axis=1), self.led[rows], again)
        return suit, bit

    def lay(self, cards: Cards) -> None:
        suit, bit = cards
        card = (suit == _SUITS) * bit
        self.hands[:, self.turn] ^= card
        self.live ^= card
        self.table |= card
        if self.turn:
            wins = (suit == self.led) & (bit > self.lanes.under(self.led, self.best))
            self.best = either(wins, bit, self.best)
            self.ahead = np.maximum(self.ahead, wins * self.turn)
        else:
            self.led, self.best, self.ahead = suit, bit, np.zeros_like(suit)
        self.turn += 1

    def gather(self) -> None:
        players, size = self.hands.shape[1:]
        round_the_table = np.arange(2 * players) % players
        self.leader = round_the_table.take(self.leader + self.ahead)
        self.winners[self.trick] = won = self.leader == self.seats
        self.taken |= self.table[:, None] * won
        order = (round_the_table * size).take(self.seats + self.ahead) + np.arange(size)
        self.hands = self.hands.reshape(4, -1).take(order, axis=1)
        self.table.fill(0)
        self.trick, self.turn = self.trick + 1, 0

    def settled(self) -> bool:
        tricks_count = self.trick <= self.layout.last_scoring_trick
        return not (tricks_count or (self.live & self.heuristic.costly).any())

    def points(self) -> Array:
        points = np.zeros(self.taken.shape[1:], np.int32)
        for mask, value, sweep in self.layout.stakes:
            items = np.zeros_like(points)
            items += [[(pile & mask).bit_count()] for pile in self.position.taken]
            if mask & self.layout.deck:
                items += count(self.taken & self.lanes.split(mask)[:, None]).sum(0, dtype=np.int32)
            for trick, won in self.winners.items():
                if mask >> trick & 1:
                    items += won
            if sweep is None:
                points += items * value
            else:
                swept = items == mask.bit_count()
                points += either(swept.any(axis=0), ~swept * sweep, items * value)
        return points

    def _by_heuristic(self, hand: Array) -> Cards:
        heuristic, out = self.heuristic, self.live ^ hand
        if not self.turn:
            return heuristic.lead(hand, out, self.trick)
        suit, mine = self.led.copy(), lane(hand, self.led)
        free = ((self.table & heuristic.costly).max(axis=0) | self.layout.cost[self.trick]) == 0
        bit = heuristic.follow(
            mine, out, (suit, self.best), free, self.layout.players - self.turn - 1
        )
        if len(void := np.flatnonzero(mine == 0)):
            suit[void], bit[void] = heuristic.discard(
                hand.take(void, axis=1), out.take(void, axis=1)
            )
        return suit, bit

    def _at_random(self, hand: Array, led: Array, draw: Array) -> Cards:
        legal = hand * ((led == _SUITS) | (lane(hand, led) == 0)) if self.turn else hand
        ends = np.zeros((5, len(draw)), np.uint8)
        for at, held in enumerate(count(legal)):
            ends[at + 1] = ends[at] + held
        skip = (draw * ends[4]).astype(np.uint8)
        suit = (ends[1:4] <= skip).sum(axis=0)
        bits, skip = lane(legal, suit), skip - lane(ends, suit)
        for skipped in range(skip.max()):
            bits &= bits - (skip > skipped)
        return suit, lowest(bits)
