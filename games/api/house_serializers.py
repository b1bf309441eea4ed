"""What the house rules routes take and give."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.api.rules import DeckPlanSerializer
from games.api.rules_input import RulesInput
from games.engine.playable import MAX_NAME
from games.engine.rules import Kind
from salad_league.core.api.fields import Text
from salad_league.core.api.serializers import Input, Output, PublicOutput

_DATA = "Rules as data, as answers give them. `format`, `key` and `deck` may be left out."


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
