from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest
from django.utils import translation

from salad_league.accounts.models import User
from salad_league.core.languages import current_language


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Anyone can ask for a code or a reset to be sent to an account."""
        chosen = User.objects.filter(email=email.lower()).values_list("language", flat=True)
        with translation.override(chosen.first() or current_language()):
            super().send_mail(template_prefix, email, context)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """allauth adds the Host header, in which each made-up port would buy ten more guesses."""
        return str(credentials.get("email", credentials.get("username", ""))).lower()
