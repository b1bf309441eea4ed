from django.utils.translation import gettext
from rest_framework import serializers

from games.engine.presets import DECK_NAMES, PRESET_NAMES, make_rules
from games.engine.rules import Hand
from games.engine.schemes import plans_of
from salad_league.accounts.api.base import Endpoint
from salad_league.core.api.operations import ANYONE, operation
from salad_league.core.api.serializers import Output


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


class Catalogue(Endpoint):
    tag = "Rules"

    @operation(ANYONE, gives=CatalogueSerializer)
    def get(self) -> dict[str, object]:
        """Get the presets and decks."""
        return {
            "presets": [make_rules(key) for key in PRESET_NAMES],
            "decks": [
                {"key": key, "name": name, "tables": plans_of(key)}
                for key, name in DECK_NAMES.items()
            ],
        }
