from rest_framework import serializers

from salad_league.clubs.serializers import PlayerRow
from salad_league.core.api.serializers import Output


class TeamSerializer(Output):
    id = serializers.CharField(help_text="The group.")
    name = serializers.CharField()
    rank = serializers.IntegerField(allow_null=True, help_text="Null for a team that is short.")
    score = serializers.FloatField(help_text="The sum in the first of `measures`.")
    measures = serializers.ListField(child=serializers.CharField())
    figures = serializers.ListField(child=serializers.FloatField(), help_text="One a measure.")
    tie = serializers.CharField(help_text="A sentence on how a tie was settled, or empty.")


class CountedSerializer(PlayerRow):
    against_par = serializers.FloatField(source="standing.against_par")


class NightTeamSerializer(TeamSerializer):
    counted = CountedSerializer(many=True, help_text="The members who are added up.")


class SeasonTeamSerializer(TeamSerializer):
    nights = serializers.IntegerField(help_text="Those on which it had a full side.")
