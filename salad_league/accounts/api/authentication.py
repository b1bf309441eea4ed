from typing import Protocol

from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from salad_league.accounts.models import ApiToken, User
from salad_league.accounts.queries import find_token
from salad_league.core.api.errors import HttpRefusal
from salad_league.core.errors import Forbidden
from salad_league.core.web.rate_limits import client_address, count_against

REQUESTS_A_MINUTE = 12_000


class Credential(Protocol):
    """What a secret stands for. Rate limits and idempotency keys are scoped to it."""

    @property
    def public_id(self) -> str: ...


Caller = tuple[User | None, Credential]


class AccountNeeded(Forbidden):
    def __init__(self) -> None:
        message = _("A private link acts only as its player. This needs the token of an account.")
        super().__init__("account_needed", message)


class TokenNeeded(HttpRefusal):
    def __init__(self) -> None:
        message = _("This needs a token, in the header Authorization: Bearer TOKEN.")
        super().__init__(401, "not_authenticated", message)


class BearerToken(BaseAuthentication):
    """Identifies the caller by the token in the `Authorization` header.

    A browser's session counts for nothing here, so no request can be forged through one.
    """

    def identify(self, secret: str) -> Caller | None:
        return (token.user, token) if (token := find_token(secret)) else None

    def authenticate(self, request: Request) -> Caller | None:
        header = request.headers.get("Authorization", "")
        scheme, _space, secret = header.partition(" ")
        caller = self.identify(secret.strip()) if scheme.lower() == "bearer" else None
        # Counted here because a throttle would never see the requests with a wrong token.
        counted = caller[1].public_id if caller else client_address(request)
        count_against(f"api:{counted}", limit=REQUESTS_A_MINUTE, seconds=60)
        if caller:
            # Here, so that no view can forget it.
            if is_read_only(caller[1]) and request.method not in SAFE_METHODS:
                raise Forbidden("read_only_token", _("This token is read-only."))
            return caller
        if header:
            message = _("The token is wrong or revoked. Send it as Authorization: Bearer TOKEN.")
            raise HttpRefusal(401, "bad_token", message)
        return None


def is_read_only(credential: object) -> bool:
    return isinstance(credential, ApiToken) and credential.read_only
