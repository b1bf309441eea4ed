from rest_framework import serializers

from salad_league.clubs.serializers import PlayerRow
from salad_league.core.api.fields import Text
from salad_league.core.api.serializers import Input
from tournaments.models.tournament import MAX_PLAYERS


class DivisionMoveSerializer(PlayerRow):
    rank = serializers.IntegerField(allow_null=True, help_text="In the division that they leave.")
    leaves = serializers.CharField(source="source.public_id", help_text="A group.")
    joins = serializers.CharField(source="target.public_id", help_text="A group.")
    is_up = serializers.BooleanField()
    is_level = serializers.BooleanField(help_text="Tied across the line, so someone must choose.")
    is_made = serializers.BooleanField()


class MovesInput(Input):
    players = serializers.ListField(
        child=Text(),
        max_length=MAX_PLAYERS,
        required=False,
        help_text="Whom to move. Without it, all who are not level.",
    )
