"""Encodes a hand's deck and scoring as bits.

Each card of the deck has a bit, by suit and then rank, and each trick has one above them. So
every category is a mask, and what a seat has taken is one number.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from games.engine.cards import SUITS, Card, suit_of
from games.engine.decks import deck_for
from games.engine.rules import Category, Kind, Rules
from games.engine.scoring import stakes_in


@dataclass(frozen=True, slots=True, eq=False)
class Layout:
    """Gives each card a `place`, the number of its bit. The tuples are indexed by place."""

    players: int
    cards: tuple[Card, ...]
    copies: dict[Card, int]
    suits: tuple[int, ...]
    suit: tuple[int, ...]
    under: tuple[int, ...]  # the cards of its suit that lose to it when played later
    cost: tuple[int, ...]  # of each card, and then of each trick
    stakes: tuple[tuple[int, int, int | None], ...]  # mask, value, cost of a sweep
    scoring: int  # every card and trick that counts
    last_scoring_trick: int  # its place, or 0 if only cards count

    @property
    def deck(self) -> int:
        return (1 << len(self.cards)) - 1

    def find(self, card: Card, among: int) -> int:
        """Returns the place of one copy of a card."""
        return (self.copies[card] & among).bit_length() - 1

    def mask(self, cards: Iterable[Card], among: int) -> int:
        left = among
        for card in cards:
            left ^= 1 << self.find(card, left)
        return among ^ left


def places(mask: int) -> list[int]:
    found = []
    while mask:
        found.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return found


@lru_cache(maxsize=128)
def layout_of(rules: Rules, players: int, hand: int) -> Layout:
    cards = deck_for(rules, players).cards
    tricks = range(len(cards), len(cards) + len(cards) // players)
    copies = {card: _bits(at for at, each in enumerate(cards) if each == card) for card in cards}
    suits = {suit: sum(copies[card] for card in copies if suit_of(card) == suit) for suit in SUITS}
    stakes = tuple(
        (_counted(stake.category, cards, tricks), stake.value, stake.sweep)
        for stake in stakes_in(rules, players, hand)
    )
    cost = tuple(
        sum(value for mask, value, _sweep in stakes if mask >> place & 1)
        for place in range(tricks.stop)
    )
    return Layout(
        players=players,
        cards=cards,
        copies=copies,
        suits=tuple(suits.values()),
        suit=tuple(suits[suit_of(card)] for card in cards),
        under=tuple(suits[suit_of(card)] & ((1 << cards.index(card)) - 1) for card in cards),
        cost=cost,
        stakes=stakes,
        scoring=_bits(place for place, points in enumerate(cost) if points),
        last_scoring_trick=max((place for place in tricks if cost[place]), default=0),
    )


def _counted(category: Category, cards: Sequence[Card], tricks: range) -> int:
    match category.kind:
        case Kind.CARDS:
            return _bits(place for place, card in enumerate(cards) if card in category.cards)
        case Kind.TRICKS:
            return _bits(tricks)
        case Kind.FIRST_TRICK:
            return 1 << tricks[0]
        case Kind.LAST_TRICK:
            return 1 << tricks[-1]


def _bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)
