"""Works out what a deck allows several card categories to add up to in one player's tricks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, combinations, islice

from games.engine.cards import Card
from games.engine.decks import Deck
from games.engine.rules import Category, Hand, Kind

# Every group of up to five of the presets' nine card categories: no six are without an overlap.
# A fixed number also keeps house rules with many categories quick.
_MAX_GROUPS = 381


@dataclass(frozen=True, slots=True)
class Group:
    """Joins card categories whose counts are added, so that QH adds 2 to hearts and queens."""

    categories: tuple[Category, ...]
    most_in: tuple[int, ...]
    """At index n, the highest sum that n cards can make."""
    outside: tuple[tuple[Category, int], ...]
    """Categories that overlap every member, with the most by which the sum can exceed each."""

    def count(self, taken: Mapping[str, int]) -> int:
        return sum(taken[category.key] for category in self.categories)


@lru_cache(maxsize=32)
def groups_in(hand: Hand, deck: Deck) -> tuple[Group, ...]:
    """Lists the groups, smallest first, so that a refusal names as few categories as it can."""
    categories = [category for category in hand.categories if category.kind is Kind.CARDS]
    choices = (
        members
        for size in range(1, len(categories) + 1)
        for members in combinations(categories, size)
    )
    copies = Counter(deck.cards)
    return tuple(_group(members, categories, copies) for members in islice(choices, _MAX_GROUPS))


def _group(
    members: tuple[Category, ...], categories: Sequence[Category], copies: Counter[Card]
) -> Group:
    weight = Counter(card for member in members for card in member.cards)
    heaviest_first = sorted((weight[card] for card in copies.elements()), reverse=True)
    most_in = tuple(accumulate(heaviest_first, initial=0))
    outside = tuple(
        (other, most_in[-1] - sum(copies[card] for card in other.cards if card in weight))
        for other in categories
        if all(member is not other and member.cards & other.cards for member in members)
    )
    return Group(members, most_in, outside)
