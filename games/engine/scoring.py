"""Turns counts into points. Every total is derived from the deck in use."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from games.engine.decks import Deck, deck_for
from games.engine.rules import Category, Hand, Kind, Rules, check_seat

Counts = Mapping[str, Sequence[int]]
"""For each category's key, how many items each seat took."""


@dataclass(frozen=True, slots=True)
class Stake:
    """Describes a category as it stands in one hand at one table."""

    category: Category
    items: int
    value: int
    sweep: int | None  # None where it cannot be swept

    @property
    def plain_total(self) -> int:
        return self.items * self.value

    def points(self, taken: Sequence[int]) -> tuple[int, ...]:
        if self.sweep is not None and self.items in taken:
            return tuple(0 if count == self.items else self.sweep for count in taken)
        return tuple(count * self.value for count in taken)


def items_in(category: Category, deck: Deck) -> int:
    """Counts how many items of the category there are to take."""
    match category.kind:
        case Kind.CARDS:
            return sum(card in category.cards for card in deck.cards)
        case Kind.TRICKS:
            return deck.cards_each
        case Kind.FIRST_TRICK | Kind.LAST_TRICK:
            return 1


def value_in(rules: Rules, hand: Hand, category: Category) -> int:
    """Returns what one item costs in this hand, after dampening."""
    return category.value // _divisor(rules, hand)


def sweep_in(rules: Rules, hand: Hand) -> int | None:
    """Returns what a sweep costs each other player in this hand, after dampening."""
    return None if rules.sweep is None else rules.sweep // _divisor(rules, hand)


def stakes_in(rules: Rules, players: int, hand_number: int) -> tuple[Stake, ...]:
    hand, deck = rules.hand(hand_number), deck_for(rules, players)
    stakes = []
    for category in hand.categories:
        items = items_in(category, deck)
        sweep = sweep_in(rules, hand) if items > 1 else None
        stakes.append(Stake(category, items, value_in(rules, hand, category), sweep))
    return tuple(stakes)


def score_counts(rules: Rules, players: int, hand_number: int, counts: Counts) -> tuple[int, ...]:
    """Returns each seat's points, taking the counts on trust so that overruled ones score too."""
    stakes = stakes_in(rules, players, hand_number)
    return add_up(players, (stake.points(counts[stake.category.key]) for stake in stakes))


def score_revoke(rules: Rules, players: int, hand_number: int, offender: int) -> tuple[int, ...]:
    """Charges the offender for everything in the hand, without counting it as a sweep."""
    check_seat(players, offender)
    total = plain_hand_total(rules, players, hand_number)
    return tuple(total if seat == offender else 0 for seat in range(players))


def plain_hand_total(rules: Rules, players: int, hand_number: int) -> int:
    """Returns what a hand's points add up to when nobody sweeps."""
    return sum(stake.plain_total for stake in stakes_in(rules, players, hand_number))


def plain_total(rules: Rules, players: int) -> int:
    """Returns what a game's totals add up to when nobody sweeps."""
    numbers = range(1, len(rules.hands) + 1)
    return sum(plain_hand_total(rules, players, number) for number in numbers)


def add_up(players: int, rows: Iterable[Sequence[int]]) -> tuple[int, ...]:
    """Returns each seat's sum over rows that are in seat order."""
    return tuple(map(sum, zip([0] * players, *rows, strict=True)))


def _divisor(rules: Rules, hand: Hand) -> int:
    return rules.dampening if rules.dampened and hand.combined else 1
