from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth adds the Host header, in which each made-up port would buy ten more guesses."""
        return str(credentials.get("email", credentials.get("username", ""))).lower()
