"""Builds the cards in play at a table of a given size."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from games.engine.cards import PACK, Card, in_order
from games.engine.rules import MIN_PLAYERS, DeckPlan, Rules, check_players


@dataclass(frozen=True, slots=True)
class Deck:
    players: int
    packs: int
    removed: tuple[Card, ...]
    cards: tuple[Card, ...]

    @property
    def cards_each(self) -> int:
        """Counts the cards that each player is dealt, which is the number of tricks in a hand."""
        return len(self.cards) // self.players


def deck_for(rules: Rules, players: int) -> Deck:
    check_players(players)
    return _make_up(rules.decks[players - MIN_PLAYERS])


@lru_cache(maxsize=256)
def _make_up(plan: DeckPlan) -> Deck:
    left = Counter(PACK * plan.packs) - Counter(plan.removed)
    return Deck(plan.players, plan.packs, plan.removed, in_order(left.elements()))
