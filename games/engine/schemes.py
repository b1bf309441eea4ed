"""Defines the deck schemes on offer: for each table size, the packs and the cards taken out."""

from games.engine.cards import cards_of, in_order
from games.engine.rules import DeckPlan
from salad_league.core.i18n import gettext_noop

DECK_NAMES = {
    "standard": gettext_noop("Standard"),
    "low-cards": gettext_noop("Low cards out"),
    "low-cards-double": gettext_noop("Low cards out, two packs"),
    "whole-suits": gettext_noop("Whole suits out"),
    "black-first": gettext_noop("Black cards out first"),
}

_TWOS = " ".join(cards_of(ranks="2"))
_CLUBS = " ".join(cards_of(suits="C"))
_DIAMONDS = " ".join(cards_of(suits="D"))

# Players: (packs, cards taken out). A size that a scheme leaves out is as in "standard".
_SCHEMES = {
    "standard": {
        3: (1, "2C"),
        4: (1, ""),
        5: (1, "2C 2D"),
        6: (1, "2C 3C 2D 3D"),
        7: (2, _CLUBS),
        8: (2, ""),
        9: (2, "2C 2C 2D 2D 2S"),
        10: (2, "2C 2C 2D 2D"),
        11: (3, "2C 2C"),
        12: (3, ""),
    },
    "low-cards": {6: (1, _TWOS), 7: (2, "2C 2C 2D 2D 2S 2S")},
    "low-cards-double": {5: (2, "2C 2C 2D 2D"), 6: (2, f"{_TWOS} {_TWOS}")},
    "whole-suits": {3: (1, _CLUBS), 6: (2, f"{_CLUBS} {_DIAMONDS}")},
    "black-first": {
        3: (1, "3C"),
        5: (1, "3C 3S"),
        6: (1, "3C 3S 5C 5S"),
        7: (2, "3C 3C 3S 3S 5C 5S"),
    },
}


def plans_of(scheme: str) -> tuple[DeckPlan, ...]:
    """Returns a plan for every table size, smallest first."""
    return tuple(
        DeckPlan(players, packs, in_order(removed.split()))
        for players, (packs, removed) in (_SCHEMES["standard"] | _SCHEMES[scheme]).items()
    )
