from salad_league.accounts.models import ApiToken, User
from salad_league.core.api.serializers import ModelInput


class UserInput(ModelInput):
    class Meta:
        model = User
        fields = ["name", "language"]


class TokenInput(ModelInput):
    class Meta:
        model = ApiToken
        fields = ["name", "read_only"]
