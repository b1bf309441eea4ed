from rest_framework import serializers

from salad_league.clubs.serializers import PlayerRow
from salad_league.core.api.fields import Date, DateTime
from salad_league.core.api.serializers import Input, Output


class RoundDatesInput(Input):
    starts_at = DateTime(required=False, allow_null=True, help_text="Null for the tournament's.")
    play_by = Date(required=False, allow_null=True, help_text="Null for a round in one room.")


class TableDayInput(Input):
    day = Date(help_text="The day agreed or, once there is a result, the day played.")


class DeadlineInput(Input):
    play_by = Date()


class TableMateSerializer(PlayerRow):
    phone = serializers.CharField(help_text="Empty unless the player allows it, as is `email`.")
    email = serializers.CharField()


class ChasedPlayerSerializer(PlayerRow):
    phone = serializers.CharField()


class TableOutSerializer(Output):
    game = serializers.CharField(source="game.public_id")
    table = serializers.IntegerField(source="game.table_number")
    play_by = serializers.DateField(source="game.play_by")
    own_day = serializers.DateField(source="game.own_day", allow_null=True)
    late = serializers.BooleanField(source="is_late")
    players = ChasedPlayerSerializer(many=True)


class RemindedSerializer(Output):
    letters = serializers.IntegerField(help_text="How many addresses it reaches.")
