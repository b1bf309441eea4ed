"""Represents a card as two letters, rank then suit: `2C`, `TD`, `KS`."""

from collections.abc import Iterable, Sequence

Card = str

RANKS = "23456789TJQKA"
SUITS = "CDHS"


def cards_of(ranks: str = RANKS, suits: str = SUITS) -> tuple[Card, ...]:
    return tuple(rank + suit for suit in suits for rank in ranks)


PACK = cards_of()
_ORDER = {card: place for place, card in enumerate(PACK)}


def is_card(value: object) -> bool:
    return isinstance(value, str) and value in _ORDER


def suit_of(card: Card) -> str:
    return card[1]


def rank_of(card: Card) -> int:
    """Returns the rank as a number from 2, to 14 for an ace."""
    return RANKS.index(card[0]) + 2


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Sorts by suit, then from two to ace."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def winning_place(trick: Sequence[Card]) -> int:
    """Returns the index of the highest card of the suit led; of identical cards, the later."""
    led = suit_of(trick[0])
    following = (place for place, card in enumerate(trick) if suit_of(card) == led)
    return max(following, key=lambda place: (rank_of(trick[place]), place))
