from rest_framework import serializers

from salad_league.clubs.serializers import PlayerRow, PlayerSerializer
from salad_league.core.api.fields import Boolean, Integer
from salad_league.core.api.serializers import Input, Output
from tournaments.models.tournament import MAX_PLAYERS
from tournaments.notifications.serializers import LetterLinkInput


class SpareSerializer(PlayerRow):
    phone = serializers.CharField(source="reader.phone")
    coming = serializers.BooleanField(allow_null=True, help_text="Null until they answer.")
    is_asked = serializers.BooleanField(help_text="Whether they had a letter, or have answered.")


class AttendanceSerializer(Output):
    taken = serializers.IntegerField(help_text="Entries that hold a place.")
    wanted = serializers.IntegerField(help_text="Places that are still open to spares.")
    suggested = serializers.IntegerField(help_text="How many would fill the last table.")
    regulars_away = PlayerSerializer(many=True)
    spares = SpareSerializer(many=True, help_text="Those asked least lately come first.")


class CallInput(Input):
    wanted = Integer(min_value=0, max_value=MAX_PLAYERS, help_text="0 ends the call.")
    mail = Boolean(default=True, help_text="Write to the spares who get mail.")


class AnswerInput(Input):
    coming = Boolean()


class LinkAnswerInput(LetterLinkInput, AnswerInput):
    pass
