from django.db.models import QuerySet

from salad_league.accounts import services
from salad_league.accounts.api.base import Endpoint
from salad_league.accounts.models import ApiToken, User
from salad_league.accounts.serializers import (
    NewTokenSerializer,
    TokenInput,
    TokenSerializer,
    UserInput,
    UserSerializer,
)
from salad_league.core.api.errors import find
from salad_league.core.api.operations import SIGNED_IN, listing, operation


class Me(Endpoint):
    tag = "Account"

    @operation(SIGNED_IN, gives=UserSerializer)
    def get(self) -> User:
        """Get your account."""
        return self.user

    @operation(SIGNED_IN, takes=UserInput, gives=UserSerializer)
    def patch(self, name: str | None = None, language: str | None = None) -> User:
        """Change your name or language."""
        if name is not None:
            services.rename(self.user, name)
        if language is not None:
            services.set_language(self.user, language)
        return self.user


class TokenList(Endpoint):
    tag = "Account"

    @listing(SIGNED_IN, of=TokenSerializer)
    def get(self) -> QuerySet[ApiToken]:
        """List your tokens."""
        return self.user.api_tokens.order_by("pk")

    @operation(SIGNED_IN, takes=TokenInput, gives=NewTokenSerializer, status=201)
    def post(self, name: str, **options: bool) -> dict[str, object]:
        """Create a token.

        One that is `read_only` can only GET, and is shown no code that would let it write.
        """
        token, secret = services.create_token(self.user, name, **options)
        return {"token": token, "secret": secret}


class TokenDetail(Endpoint):
    tag = "Account"

    def locate(self) -> None:
        self.token = find(self.user.api_tokens.all(), public_id=self.kwargs["token"])

    @operation(SIGNED_IN)
    def delete(self) -> None:
        """Revoke a token."""
        services.revoke_token(self.token)
