from rest_framework import serializers

from salad_league.core.api.fields import Choice, Text
from salad_league.core.api.serializers import Input, PublicOutput
from tournaments.exports.queries import percent_of
from tournaments.models import Export


class ExportInput(Input):
    kind = Choice(Export.Kind.choices, help_text="The archive needs an owner.")
    game = Text(required=False, help_text="For the results of one of the club's other games.")


class ExportSerializer(PublicOutput):
    kind = serializers.ChoiceField(Export.Kind.choices)
    ready = serializers.BooleanField(source="is_ready")
    percent = serializers.SerializerMethodField()

    def get_percent(self, export: Export) -> int:
        return percent_of(export)
