"""Turns away large uploads and guessed links before any view, or the CSRF check, reads them."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network
from typing import Any, TypeVar

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.shortcuts import render

from salad_league.core.errors import TooFast
from salad_league.core.web.middleware import Handler
from salad_league.core.web.rate_limits import check_limit, client_address, count_guess

V = TypeVar("V")
WRONG_LINKS_A_MINUTE = 300  # from one address, which a whole hall may share


class RequestLimitsMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.META["REMOTE_ADDR"] = _subscriber(client_address(request))
        response = self.get_response(request)
        match = request.resolver_match
        if response.status_code == 404 and match and "secret" in match.kwargs:
            count_guess(_guesses(request), match.kwargs["secret"], seconds=60)
        return response

    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        if _is_too_large(request, view, kwargs):
            return render(request, "413.html", status=413)
        if refusal_page := _read_upload_form(request):
            return refusal_page
        try:
            if "secret" in kwargs:
                check_limit(_guesses(request), limit=WRONG_LINKS_A_MINUTE, seconds=60)
        except TooFast as refusal:
            response = render(request, "429.html", status=429)
            response["Retry-After"] = refusal.details["retry_after"]
            return response
        return None


def takes_uploads_if(test: Callable[..., bool]) -> Callable[[V], V]:
    """Lets a visitor with no account upload to a view, if its URL's arguments pass the test."""

    def mark(view: V) -> V:
        view.may_upload = test  # type: ignore[attr-defined]
        return view

    return mark


def _guesses(request: HttpRequest) -> str:
    return f"links:{client_address(request)}"


def _subscriber(address: str) -> str:
    """Reduces an IPv6 address to its /64, since one connection has all of those addresses."""
    if ":" in address:
        with suppress(ValueError):
            whole = IPv6Address(address)
            network = IPv6Network((int(whole), 64), strict=False)
            return str(whole.ipv4_mapped or network.network_address)
    return address


def _is_too_large(request: HttpRequest, view: object, arguments: dict[str, Any]) -> bool:
    """Checks an upload's size. Django limits all but files, which it writes to disk for anyone."""
    if request.content_type != "multipart/form-data" or request.path.startswith("/api/"):
        return False  # the API reads a body only once it knows who sent it
    try:
        length = int(request.META.get("CONTENT_LENGTH", ""))
    except ValueError:
        return False  # Django reads none of it
    if length <= (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0):
        return False
    may_upload = getattr(view, "may_upload", None)
    is_known = request.user.is_authenticated or (may_upload and may_upload(**arguments))
    return length > settings.MAX_UPLOAD_SIZE or not is_known


def _read_upload_form(request: HttpRequest) -> HttpResponse | None:
    """Reads the form before the CSRF check, which would answer too long a paste with a bare 400."""
    if request.content_type == "multipart/form-data" and not request.path.startswith("/api/"):
        try:
            len(request.POST)
        except RequestDataTooBig:
            return render(request, "413.html", {"pasted": True}, status=413)
        except UnreadablePostError:
            return HttpResponse(status=400)  # the sender has gone
    return None
