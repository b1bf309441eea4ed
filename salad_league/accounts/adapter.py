from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

from salad_league.accounts import services
from salad_league.accounts.models import User


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def pre_login(self, request: HttpRequest, user: User, **login: Any) -> Any:
        if login["email_verification"] == "mandatory" and login["redirect_url"]:
            services.keep_next_url(user, login["redirect_url"])
        return super().pre_login(request, user, **login)

    def post_login(self, request: HttpRequest, user: User, **login: Any) -> Any:
        kept = services.take_next_url(user)
        login["redirect_url"] = login["redirect_url"] or kept
        return super().post_login(request, user, **login)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Leaves out the Host header, in which each made-up port would buy ten more guesses."""
        return str(credentials.get("email", credentials.get("username", ""))).lower()
