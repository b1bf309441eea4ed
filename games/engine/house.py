"""Labels house rules as a club's own, which is what sets them apart from presets."""

from dataclasses import replace

from games.engine.presets import PRESET_NAMES, make_rules
from games.engine.rules import Category, Hand, Rules
from games.engine.schemes import DECK_NAMES, plans_of
from salad_league.core.i18n import gettext as _

HOUSE_KEY = "house"
OWN_DECK = "own"

# `full` has every published category and hand.
PUBLISHED_KEYS = {hand.name: hand.key for hand in make_rules("full").hands}
COMBINED_NAME = make_rules("full").hands[-1].name


def as_house_rules(rules: Rules) -> Rules:
    """Relabels rules, so that they never pass for a preset or for a scheme that they have left."""
    schemes = (key for key in DECK_NAMES if plans_of(key) == rules.decks)
    return replace(rules, key=HOUSE_KEY, deck=next(schemes, OWN_DECK))


def name_of(thing: Rules | Hand | Category) -> str:
    """Translates a published name, and leaves one that a club made up as it was typed."""
    published = thing.name in PUBLISHED_KEYS or thing.name in PRESET_NAMES.values()
    return _(thing.name) if published else thing.name


def name_in_sentence(category: Category) -> str:
    name = name_of(category)
    return name[:1].lower() + name[1:]
