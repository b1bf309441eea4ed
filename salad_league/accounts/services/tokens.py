from salad_league.accounts.models import ApiToken, User
from salad_league.core.ids import digest, new_secret
from salad_league.core.text import tidy
from salad_league.core.validation import validate


def create_token(user: User, name: str, *, read_only: bool = False) -> tuple[ApiToken, str]:
    """The token and its secret, which cannot be had again."""
    secret = f"salad_{new_secret()}"
    token = ApiToken(user=user, name=tidy(name), read_only=read_only, digest=digest(secret))
    validate(token)
    token.save()
    return token, secret


def revoke_token(token: ApiToken) -> None:
    token.delete()
