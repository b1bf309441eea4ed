"""Lists the languages that the site speaks. See docs/development/languages.md."""

from collections.abc import Callable

from django.conf import settings
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.utils import translation


class Language(models.TextChoices):
    """Names each language in itself, so that it can be found from any other."""

    ENGLISH = "en", "English"
    FRENCH = "fr-ca", "Français"


def current_language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def account_language(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Prefers an account's language to the cookie's and the browser's, which Django has read."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if language := getattr(request.user, "language", ""):
            translation.activate(language)
            request.LANGUAGE_CODE = language
        return get_response(request)

    return middleware
