from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from salad_league.clubs.serializers import PlayerRow
from salad_league.core.api.fields import Text
from salad_league.core.api.serializers import Input, Output
from tournaments.awards.queries import Honour, Kind, Year


class AwardInput(Input):
    title = Text(max_length=80)
    player = Text()


class AwardSerializer(Output):
    id = serializers.CharField(
        source="added.public_id", allow_null=True, help_text="Of one that an organiser added."
    )
    kind = serializers.ChoiceField(Kind.choices)
    title = serializers.CharField()
    detail = serializers.CharField(help_text="The figure that won it, or the team's name.")
    players = serializers.SerializerMethodField(help_text="All who share it.")

    @extend_schema_field(PlayerRow(many=True))
    def get_players(self, honour: Honour) -> Any:
        return PlayerRow([{"player": player} for player in honour.players], many=True).data


class OwnBestSerializer(Output):
    other_game = serializers.CharField(source="of.public_id", allow_null=True)
    total = serializers.IntegerField()
    against_par = serializers.FloatField()
    played_on = serializers.DateField(source="day")


class YearSerializer(Output):
    player = serializers.CharField(source="row.player.public_id")
    name = serializers.CharField(source="row.player")
    rank = serializers.IntegerField(source="row.line.rank", allow_null=True)
    division = serializers.CharField(source="position.division.public_id", allow_null=True)
    position = serializers.IntegerField(
        source="position.rank", allow_null=True, help_text="The rank within their division."
    )
    nights = serializers.SerializerMethodField(help_text="How many they played.")
    nights_won = serializers.IntegerField(source="row.line.nights_won")
    games = serializers.IntegerField(source="row.line.games")
    games_won = serializers.IntegerField()
    best_games = OwnBestSerializer(source="best", many=True, help_text="One for each game played.")
    awards = AwardSerializer(source="honours", many=True)

    def get_nights(self, year: Year) -> int:
        return len(year.row.line.played)
