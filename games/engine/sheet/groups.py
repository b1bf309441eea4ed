"""What a deck allows several card categories to add up to in one player's tricks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, combinations

from games.engine.decks import Deck
from games.engine.rules import Category, Hand, Kind

# No preset has more categories than this without a card in common; more would only cost time.
_LARGEST_GROUP = 5


@dataclass(frozen=True, slots=True)
class Group:
    """Card categories whose counts are added together, so that QH adds 2 to hearts and queens."""

    categories: tuple[Category, ...]
    most_in: tuple[int, ...]
    """At index n, the highest sum that n cards can make."""
    outside: tuple[tuple[Category, int], ...]
    """Overlapping categories, each with the most by which the sum can exceed its count."""

    def count(self, taken: Mapping[str, int]) -> int:
        return sum(taken[category.key] for category in self.categories)


@lru_cache(maxsize=32)
def groups_in(hand: Hand, deck: Deck) -> tuple[Group, ...]:
    """Smallest first, so that a refusal names as few categories as it can."""
    categories = [category for category in hand.categories if category.kind is Kind.CARDS]
    return tuple(
        _group(members, categories, deck)
        for size in range(1, _LARGEST_GROUP + 1)
        for members in combinations(categories, size)
    )


def _group(members: tuple[Category, ...], categories: Sequence[Category], deck: Deck) -> Group:
    weights = [sum(card in member.cards for member in members) for card in deck.cards]
    most_in = tuple(accumulate(sorted(weights, reverse=True), initial=0))
    counted = [card for card, weight in zip(deck.cards, weights, strict=True) if weight]
    shared = {
        other: sum(card in other.cards for card in counted)
        for other in categories
        if other not in members
    }
    outside = tuple((other, sum(weights) - cards) for other, cards in shared.items() if cards)
    return Group(members, most_in, outside)
