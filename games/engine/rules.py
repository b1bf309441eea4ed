"""Defines rules as plain values. Presets and house rules differ only in their data."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine.cards import Card
from games.engine.errors import RuleError
from salad_league.core.i18n import gettext as _

MIN_PLAYERS = 3
MAX_PLAYERS = 12
TABLE_SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)


class Kind(StrEnum):
    """Says what a category counts."""

    CARDS = "cards"
    TRICKS = "tricks"
    FIRST_TRICK = "first_trick"
    LAST_TRICK = "last_trick"


@dataclass(frozen=True, slots=True)
class Category:
    """Names something to avoid, and what each item of it costs."""

    key: str
    name: str
    value: int
    kind: Kind = Kind.CARDS
    cards: frozenset[Card] = frozenset()


@dataclass(frozen=True, slots=True)
class Hand:
    key: str
    name: str
    categories: tuple[Category, ...]

    @property
    def combined(self) -> bool:
        return len(self.categories) > 1


@dataclass(frozen=True, slots=True)
class DeckPlan:
    """Says how to make up the deck for one table size. A card named twice loses two copies."""

    players: int
    packs: int
    removed: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class Rules:
    key: str
    name: str
    hands: tuple[Hand, ...]
    deck: str
    decks: tuple[DeckPlan, ...]
    sweep: int | None = None
    dampened: bool = False
    dampening: int = 5  # what a combined hand is divided by, if `dampened`

    @property
    def categories(self) -> tuple[Category, ...]:
        """Lists each category once, in the order in which the hands bring them in."""
        return tuple(dict.fromkeys(each for hand in self.hands for each in hand.categories))

    def hand(self, number: int) -> Hand:
        if not 1 <= number <= len(self.hands):
            message = _("The hands of this game are numbered from 1 to %(last)d.")
            raise RuleError("no_such_hand", message % {"last": len(self.hands)})
        return self.hands[number - 1]


def check_players(players: int) -> None:
    if players not in TABLE_SIZES:
        message = _("A game needs from %(fewest)d to %(most)d players.")
        raise RuleError("bad_players", message % {"fewest": MIN_PLAYERS, "most": MAX_PLAYERS})


def check_seat(players: int, seat: int) -> None:
    if seat not in range(players):
        message = _("There is no such seat at a table of %(players)d.")
        raise RuleError("no_such_seat", message % {"players": players})
