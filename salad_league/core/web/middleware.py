"""Holds the security middleware around every view. See docs/hosting/security.md."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.translation import gettext as _

logger = logging.getLogger(__name__)
Handler = Callable[[HttpRequest], HttpResponse]

# A route that holds a secret calls it by one of these names. `key` is allauth's.
SECRET_ARGUMENTS = frozenset({"secret", "code", "key"})

POLICY = (
    "default-src 'self'; script-src 'self'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'"
)
# Its form is redirected to the sign-in provider, and from there to wherever that chooses.
LEAVES_THE_SITE = "/accounts/oidc/"
# Django's and allauth's own templates have styles inline, though no scripts.
STYLED_INLINE = ("/admin/", "/accounts/email/")


def protect(get_response: Handler) -> Handler:
    """Says what a browser may run, and keeps people's pages from caches and search engines."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (settings.DEBUG and response.status_code in (404, 500)):  # Django's debug pages
            response["Content-Security-Policy"] = _policy(request, response)
        _keep_private(request, response)
        if not _may_be_indexed(request, response):
            response["X-Robots-Tag"] = "noindex"
        return response

    return middleware


def known_proxy(get_response: Handler) -> Handler:
    """Explains a proxy that is not trusted, whose visitors would be redirected for ever."""

    def middleware(request: HttpRequest) -> HttpResponse:
        claimed = request.META.get("HTTP_X_FORWARDED_PROTO") == "https"
        if not (claimed and settings.SECURE_SSL_REDIRECT) or request.is_secure():
            return get_response(request)
        address = request.META.get("REMOTE_ADDR")
        logger.warning("If %s is your proxy, add it to FORWARDED_ALLOW_IPS", address)
        message = _("This site does not trust its proxy. Its log says what to set.")
        return plain(message, status=400)

    return middleware


def plain(*lines: str, status: int = 200) -> HttpResponse:
    return HttpResponse(
        "".join(f"{line}\n" for line in lines),
        content_type="text/plain; charset=utf-8",
        status=status,
        headers={"Cache-Control": "no-store"},
    )


def _policy(request: HttpRequest, response: HttpResponse) -> str:
    policy = POLICY
    if not request.path.startswith(LEAVES_THE_SITE):
        policy += "; form-action 'self'"
    if request.path.startswith(STYLED_INLINE):
        policy += "; style-src 'self' 'unsafe-inline'"
    if not getattr(response, "xframe_options_exempt", False):
        policy += "; frame-ancestors 'none'"
    return policy


def allow_indexing(response: HttpResponse) -> None:
    response.may_be_indexed = True  # type: ignore[attr-defined]


def _may_be_indexed(request: HttpRequest, response: HttpResponse) -> bool:
    """Tells whether search engines may list a page.

    A route with an argument shows some club's or game's people, so it may not unless it says
    otherwise.
    """
    arguments = request.resolver_match.kwargs if request.resolver_match else {}
    is_allowed = getattr(response, "may_be_indexed", False)
    return not arguments or (is_allowed and SECRET_ARGUMENTS.isdisjoint(arguments))


def _keep_private(request: HttpRequest, response: HttpResponse) -> None:
    said = response.get("Cache-Control")
    if said is None:
        match = request.resolver_match
        is_secret = match and not SECRET_ARGUMENTS.isdisjoint(match.kwargs)
        # `no-cache` still lets the Back button return to a form as it was typed.
        response["Cache-Control"] = "private, no-store" if is_secret else "private, no-cache"
    elif "no-store" not in said:
        patch_cache_control(response, private=True)
    if request.method == "POST" and request.path == reverse("account_logout"):
        response["Clear-Site-Data"] = '"cache"'  # or Back would show the next person these pages
    patch_vary_headers(response, ("Cookie", "Authorization", "HX-Request"))
