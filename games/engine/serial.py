"""Converts rules to and from the JSON that is stored with a game for ever.

The data refers to no preset or scheme in the code, so changing those cannot rescore an old game.
Whatever has an order is a list, because databases do not keep the order of an object's members.
"""

from collections.abc import Mapping
from typing import Any

from games.engine.cards import in_order
from games.engine.errors import RuleError
from games.engine.fields import Field
from games.engine.playable import check_rules
from games.engine.rules import Category, DeckPlan, Hand, Kind, Rules
from salad_league.core.i18n import gettext as _

FORMAT = 1


def rules_to_data(rules: Rules) -> dict[str, Any]:
    """Writes equal rules as equal data. Rules that could not be read back are refused."""
    check_rules(rules)
    return {
        "format": FORMAT,
        "key": rules.key,
        "name": rules.name,
        "sweep": rules.sweep,
        "dampened": rules.dampened,
        "dampening": rules.dampening,
        "categories": [
            {
                "key": category.key,
                "name": category.name,
                "value": category.value,
                "kind": category.kind.value,
                "cards": list(in_order(category.cards)),
            }
            for category in rules.categories
        ],
        "hands": [
            {"key": hand.key, "name": hand.name, "categories": [c.key for c in hand.categories]}
            for hand in rules.hands
        ],
        "deck": rules.deck,
        "decks": [
            {"players": plan.players, "packs": plan.packs, "removed": list(in_order(plan.removed))}
            for plan in rules.decks
        ],
    }


def rules_from_data(data: object, path: str = "$") -> Rules:
    """Reads and checks rules. `path` says where they lie in a larger document, for messages."""
    root = Field(data, "bad_rules", path)
    if root["format"].number() != FORMAT:
        raise root["format"].refusal(_("This version cannot read rules in format %(found)s."))
    root.allow_only(
        *("format", "key", "name", "sweep", "dampened", "dampening"),
        *("categories", "hands", "deck", "decks"),
    )
    listed = root["categories"].each(_category)
    categories = {category.key: category for category in listed}
    if len(categories) < len(listed):
        raise root["categories"].refusal(_("%(path)s uses a key twice."))
    rules = Rules(
        key=root["key"].text(),
        name=root["name"].text(),
        hands=root["hands"].each(lambda hand: _hand(hand, categories)),
        deck=root["deck"].text(),
        decks=tuple(sorted(root["decks"].each(_plan), key=lambda plan: plan.players)),
        sweep=None if root["sweep"].value is None else root["sweep"].number(),
        dampened=root["dampened"].flag(),
        dampening=root["dampening"].number(),
    )
    try:
        check_rules(rules)
    except RuleError as refusal:
        raise _located(refusal, root["decks"]) from None
    return rules


def _located(refusal: RuleError, decks: Field) -> RuleError:
    """Adds a path to a deck's fault. The document may list its decks in any order."""
    for deck in decks.each(lambda deck: deck):
        if deck["players"].value == refusal.details.get("players"):
            return refusal.at(path=f"{deck.path}.{refusal.details['field']}")
    return refusal


def _category(field: Field) -> Category:
    field.allow_only("key", "name", "value", "kind", "cards")
    if field["kind"].text() not in list(Kind):
        message = _("%(path)s must be cards, tricks, first_trick or last_trick, not %(found)s.")
        raise field["kind"].refusal(message)
    return Category(
        key=field["key"].text(),
        name=field["name"].text(),
        value=field["value"].number(),
        kind=Kind(field["kind"].text()),
        cards=frozenset(field["cards"].cards() if field.has("cards") else ()),
    )


def _hand(field: Field, categories: Mapping[str, Category]) -> Hand:
    def look_up(key: Field) -> Category:
        if key.text() not in categories:
            raise key.refusal(_("%(path)s is %(found)s, which is not one of the categories."))
        return categories[key.text()]

    field.allow_only("key", "name", "categories")
    return Hand(field["key"].text(), field["name"].text(), field["categories"].each(look_up))


def _plan(field: Field) -> DeckPlan:
    field.allow_only("players", "packs", "removed")
    removed = in_order(field["removed"].cards())
    return DeckPlan(field["players"].number(), field["packs"].number(), removed)
