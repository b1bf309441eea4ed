from rest_framework import serializers

from salad_league.core.api.fields import Boolean, Text
from salad_league.core.api.serializers import Input, Output


class OwnDataSerializer(Output):
    format = serializers.IntegerField()
    made_at = serializers.DateTimeField()
    account = serializers.DictField()
    players = serializers.ListField(child=serializers.DictField())


class AccountDeletionInput(Input):
    email = Text(help_text="The account's address, to show that the right token is in use.")
    anonymise = Boolean(help_text="Whether your name is taken off your games too.")
