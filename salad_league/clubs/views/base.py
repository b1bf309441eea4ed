"""How every page inside a club finds who is asking, and whether they may."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from salad_league.accounts.queries import user_of
from salad_league.clubs.access import Access, LoginNeeded, admit
from salad_league.clubs.models import Role
from salad_league.core.errors import Forbidden

View = Callable[..., HttpResponse]


def club_page(role: Role | None = None) -> Callable[[View], View]:
    """Hands the view an `Access` in place of the URL's slug, and sets the club's time zone."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            try:
                access = admit(slug, user_of(request), role)
                with timezone.override(access.club.zone):
                    return view(request, access, **arguments)
            except LoginNeeded:
                return _to_login(request)
            except Forbidden as refusal:
                return render(request, "403.html", {"exception": refusal.message}, status=403)

        return guarded

    return decorate


def show(request: HttpRequest, access: Access, template: str, **context: object) -> HttpResponse:
    return render(request, template, {"access": access, "club": access.club, **context})


def _to_login(request: HttpRequest) -> HttpResponse:
    # Only a page can be returned to; a button's address cannot.
    response = redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
    if request.headers.get("HX-Request"):
        return HttpResponse(headers={"HX-Redirect": response.url}, status=401)
    return response
