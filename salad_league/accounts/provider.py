"""Signs people in through the site's OpenID Connect provider, if it has one."""

from collections.abc import Callable
from typing import Any

from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.openid_connect import views as openid_views
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from requests import RequestException


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """Takes no provider's word for an address. Only this site's own letter proves one."""
        for address in sociallogin.email_addresses:
            address.verified = False

    def get_signup_form_initial_data(self, sociallogin: SocialLogin) -> dict[str, Any]:
        told = sociallogin.account.get_provider_account().get_user_data() or {}
        return {**super().get_signup_form_initial_data(sociallogin), "name": told.get("name", "")}


def _or_unreachable(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Shows a page that says so when the provider does not answer."""

    def guarded(request: HttpRequest, provider_id: str) -> HttpResponse:
        try:
            return view(request, provider_id)
        except RequestException:
            return render(request, "socialaccount/authentication_error.html", status=502)

    return guarded


begin_login = _or_unreachable(openid_views.login)
finish_login = _or_unreachable(openid_views.callback)
