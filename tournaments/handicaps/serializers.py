from rest_framework import serializers

from salad_league.clubs.serializers import PlayerRow
from salad_league.core.api.fields import Integer
from salad_league.core.api.serializers import Input
from tournaments.models.tournament import MAX_POINTS


class HandicapInput(Input):
    points = Integer(
        min_value=-MAX_POINTS,
        max_value=MAX_POINTS,
        help_text="For each game. Above 0 they help the player, whichever way the game is won.",
    )


class HandicapSerializer(PlayerRow):
    points = serializers.IntegerField()


class HandicapRowSerializer(HandicapSerializer):
    games = serializers.IntegerField(help_text="How many of their latest games are averaged.")
    average = serializers.FloatField(allow_null=True, help_text="Against par.")
    proposed = serializers.IntegerField(allow_null=True, help_text="Null after too few games.")
