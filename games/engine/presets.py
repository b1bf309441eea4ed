"""Defines the published forms of the game."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from games.engine.cards import cards_of
from games.engine.errors import RuleError
from games.engine.rules import Category, Hand, Kind, Rules
from games.engine.schemes import DECK_NAMES, plans_of
from salad_league.core.i18n import gettext as _
from salad_league.core.i18n import gettext_noop

__all__ = ["DECK_NAMES", "PRESET_NAMES", "is_preset", "make_rules"]

PRESET_NAMES = {
    "classic": gettext_noop("Classic"),
    "full": gettext_noop("Full"),
    "medium1": gettext_noop("Medium 1"),
    "medium2": gettext_noop("Medium 2"),
    "short": gettext_noop("Short"),
}

_SWEEP = 100


def _cards(key: str, name: str, value: int, *cards: str) -> Category:
    return Category(key, name, value, cards=frozenset(cards))


_EXTENDED = (
    _cards("red", gettext_noop("Red cards"), 5, *cards_of(suits="DH")),
    _cards("even", gettext_noop("Even cards"), 5, *cards_of(ranks="2468TQ")),
    Category("tricks", gettext_noop("Tricks"), 10, Kind.TRICKS),
    _cards("hearts", gettext_noop("Hearts"), 10, *cards_of(suits="H")),
    _cards("faces", gettext_noop("Face cards"), 10, *cards_of(ranks="JQK")),
    _cards("sevens", gettext_noop("Sevens"), 30, *cards_of(ranks="7")),
    _cards("aces", gettext_noop("Aces"), 30, *cards_of(ranks="A")),
    _cards("queens", gettext_noop("Queens"), 30, *cards_of(ranks="Q")),
    _cards("one_eyed", gettext_noop("One-eyed cards"), 40, "JH", "JS", "KD"),
    _cards("king_of_spades", gettext_noop("King of spades"), 75, "KS"),
    Category("last_trick", gettext_noop("Last trick"), 75, Kind.LAST_TRICK),
)
_SHORT = tuple(
    category
    for category in _EXTENDED
    if category.key in {"red", "tricks", "faces", "aces", "one_eyed", "last_trick"}
)
_CLASSIC_VALUES = {
    "tricks": 10,
    "hearts": 10,
    "queens": 25,
    "king_of_spades": 100,
    "last_trick": 100,
}
_CLASSIC = tuple(
    replace(category, value=_CLASSIC_VALUES[category.key])
    for category in _EXTENDED
    if category.key in _CLASSIC_VALUES
)


def _hands(categories: tuple[Category, ...], *, combined: bool) -> tuple[Hand, ...]:
    singly = tuple(Hand(category.key, category.name, (category,)) for category in categories)
    return (*singly, Hand("combined", gettext_noop("Combined"), categories)) if combined else singly


_HANDS_AND_SWEEP = {
    "classic": (_hands(_CLASSIC, combined=True), None),
    "full": (_hands(_EXTENDED, combined=True), _SWEEP),
    "medium1": (_hands(_EXTENDED, combined=False), _SWEEP),
    "medium2": (_hands(_SHORT, combined=True), _SWEEP),
    "short": (_hands(_SHORT, combined=False), _SWEEP),
}


@cache
def make_rules(preset: str = "classic", deck: str = "standard", dampened: bool = False) -> Rules:
    _check_key(preset, PRESET_NAMES, "unknown_rules", _("The rules must be one of: %(keys)s."))
    _check_key(deck, DECK_NAMES, "unknown_deck", _("The deck must be one of: %(keys)s."))
    hands, sweep = _HANDS_AND_SWEEP[preset]
    return Rules(preset, PRESET_NAMES[preset], hands, deck, plans_of(deck), sweep, dampened)


def is_preset(rules: Rules) -> bool:
    """Tells whether the rules' keys alone are enough to rebuild them."""
    return (
        rules.key in PRESET_NAMES
        and rules.deck in DECK_NAMES
        and rules == make_rules(rules.key, rules.deck, rules.dampened)
    )


def _check_key(key: str, known: Mapping[str, str], code: str, message: str) -> None:
    if key not in known:
        raise RuleError(code, message % {"keys": ", ".join(known)})
