from rest_framework import serializers

from salad_league.accounts.models import ApiToken, User
from salad_league.core.api.fields import Secret
from salad_league.core.api.serializers import ModelInput, Output, PublicOutput


class UserSerializer(PublicOutput):
    name = serializers.CharField()
    email = serializers.EmailField()
    language = serializers.CharField(help_text="For pages and mail: `en`, `fr-ca`, or empty.")


class TokenSerializer(PublicOutput):
    name = serializers.CharField()
    read_only = serializers.BooleanField()  # type: ignore[assignment]
    created_at = serializers.DateTimeField()


class NewTokenSerializer(Output):
    id = serializers.CharField(source="token.public_id")
    name = serializers.CharField(source="token.name")
    read_only = serializers.BooleanField(source="token.read_only")  # type: ignore[assignment]
    created_at = serializers.DateTimeField(source="token.created_at")
    token = Secret(source="secret")


class UserInput(ModelInput):
    class Meta:
        model = User
        fields = ["name", "language"]


class TokenInput(ModelInput):
    class Meta:
        model = ApiToken
        fields = ["name", "read_only"]
