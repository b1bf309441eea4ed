from rest_framework import serializers

from salad_league.core.api.fields import Secret
from salad_league.core.api.serializers import Output, PublicOutput


class UserSerializer(PublicOutput):
    name = serializers.CharField()
    email = serializers.EmailField()


class TokenSerializer(PublicOutput):
    name = serializers.CharField()
    created_at = serializers.DateTimeField()


class NewTokenSerializer(Output):
    id = serializers.CharField(source="token.public_id")
    name = serializers.CharField(source="token.name")
    created_at = serializers.DateTimeField(source="token.created_at")
    token = Secret(source="secret")
