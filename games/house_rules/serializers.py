"""Defines what the API takes and gives for rules, including the choice of them for a game."""

from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.engine.playable import MAX_NAME
from games.engine.presets import DECK_NAMES, PRESET_NAMES, is_preset, make_rules
from games.engine.rules import Hand, Kind, Rules
from games.house_rules.queries import find_house_rules
from salad_league.clubs.models import Club
from salad_league.core.api.errors import invalid_at
from salad_league.core.api.fields import Boolean, Choice, Text
from salad_league.core.api.serializers import Input, Output, PublicOutput

_DATA = "Rules as data, as answers give them. `format`, `key` and `deck` may be left out."


class Translated(serializers.CharField):
    def to_representation(self, value: str) -> str:
        return gettext(value)


class Named(Output):
    key = serializers.CharField()
    name = Translated()


class CategorySerializer(Named):
    value = serializers.IntegerField(help_text="What each one costs.")


class PresetHandSerializer(Named):
    categories = serializers.SerializerMethodField(help_text="The keys of its `counts`.")

    def get_categories(self, hand: Hand) -> list[str]:
        return [category.key for category in hand.categories]


class PresetSerializer(Named):
    categories = CategorySerializer(many=True)
    hands = PresetHandSerializer(many=True, help_text="In order, from hand 1.")
    sweep = serializers.IntegerField(allow_null=True, help_text="Its cost to each other player.")


class DeckPlanSerializer(Output):
    players = serializers.IntegerField()
    packs = serializers.IntegerField()
    removed = serializers.ListField(child=serializers.CharField())


class DeckSerializer(Named):
    tables = DeckPlanSerializer(many=True)


class CatalogueSerializer(Output):
    presets = PresetSerializer(many=True)
    decks = DeckSerializer(many=True)


class RulesInput(Input):
    rules = Text(help_text=f"A preset ({', '.join(PRESET_NAMES)}), or the id of house rules.")
    deck = Choice(list(DECK_NAMES), required=False, help_text="For a preset. At first `standard`.")
    dampened = Boolean(
        required=False, help_text="For a preset: whether a combined hand counts a fifth."
    )


def take_rules(club: Club, fields: dict[str, Any], current: Rules | None = None) -> Rules:
    """Removes a `RulesInput` from a request's fields. What it leaves out stays as in `current`."""
    current = current or make_rules()
    options = {name: fields.pop(name) for name in ("deck", "dampened") if name in fields}
    key = fields.pop("rules", current.key if is_preset(current) else None)
    if key in PRESET_NAMES:
        before = current if is_preset(current) else make_rules()
        deck = options.get("deck", before.deck)
        return make_rules(key, deck, options.get("dampened", before.dampened))
    rules = current if key is None else _house_rules(club, key)
    if options:
        message = _("House rules bring their own deck and dampening. Leave this out.")
        raise invalid_at((next(iter(options)),), message)
    return rules


def _house_rules(club: Club, public_id: str) -> Rules:
    if (found := find_house_rules(club, public_id)) is None:
        message = _("This must be one of: %(keys)s, or the id of house rules of this club.")
        raise invalid_at(("rules",), message % {"keys": ", ".join(PRESET_NAMES)})
    return found.ruleset.rules


class NewHouseRulesInput(RulesInput):
    name = Text(required=False, max_length=MAX_NAME, help_text="In place of the name in `data`.")
    rules = Text(required=False, help_text="In place of `data`: a preset or house rules to copy.")
    data = serializers.DictField(required=False, help_text=_DATA)  # type: ignore[assignment]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "data" not in attrs and "rules" not in attrs:
            raise ValidationError({"data": [_("Give either rules as data, or `rules` to copy.")]})
        if "data" in attrs and (extra := [name for name in attrs if name not in ("data", "name")]):
            raise ValidationError({extra[0]: [_("`data` says this already. Leave it out.")]})
        return attrs


class HouseRulesInput(Input):
    name = Text(required=False, max_length=MAX_NAME, help_text="In place of the name in `data`.")
    data = serializers.DictField(help_text=_DATA)  # type: ignore[assignment]
    ruleset = Text(required=False, help_text="As you last saw it. Refused if it is out of date.")


class Labelled(Output):
    key = serializers.CharField()
    name = serializers.CharField()


class CategoryDataSerializer(Labelled):
    value = serializers.IntegerField(help_text="What each one costs.")
    kind = serializers.CharField(help_text=f"One of: {', '.join(Kind)}.")
    cards = serializers.ListField(child=serializers.CharField())


class HandDataSerializer(Labelled):
    categories = serializers.ListField(child=serializers.CharField())


class RulesDataSerializer(Labelled):
    format = serializers.IntegerField()
    sweep = serializers.IntegerField(allow_null=True, help_text="Its cost to each other player.")
    dampened = serializers.BooleanField()
    dampening = serializers.IntegerField(help_text="What divides a combined hand, if `dampened`.")
    categories = CategoryDataSerializer(many=True)
    hands = HandDataSerializer(many=True)
    deck = serializers.CharField(help_text="A label; `decks` decides the cards.")
    decks = DeckPlanSerializer(many=True)


class TableTotalsSerializer(Output):
    players = serializers.IntegerField(source="plan.players")
    cards_each = serializers.IntegerField()
    hand_totals = serializers.ListField(child=serializers.IntegerField())
    total = serializers.IntegerField(help_text="Of a game in which nobody sweeps.")


class WholeRulesSerializer(Output):
    data = RulesDataSerializer()  # type: ignore[assignment]
    tables = TableTotalsSerializer(many=True)


class HouseRulesSerializer(PublicOutput):
    name = serializers.CharField(source="ruleset.rules.name")
    ruleset = serializers.CharField(source="ruleset.digest", help_text="Changes with each edit.")
    changed_at = serializers.DateTimeField()
    data = RulesDataSerializer(source="ruleset.data")  # type: ignore[assignment]
