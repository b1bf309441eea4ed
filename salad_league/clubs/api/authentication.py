from rest_framework.request import Request

from salad_league.accounts.api.authentication import BearerToken, Caller
from salad_league.clubs.models import PlayerLink
from salad_league.clubs.queries import find_player_link


class TokenOrLink(BearerToken):
    """Also accepts the secret of a player's private link, which has no user behind it."""

    def identify(self, secret: str) -> Caller | None:
        if caller := super().identify(secret):
            return caller
        return (None, link) if (link := find_player_link(secret)) else None


def link_of(request: Request) -> PlayerLink | None:
    credential: object = request.auth
    return credential if isinstance(credential, PlayerLink) else None
