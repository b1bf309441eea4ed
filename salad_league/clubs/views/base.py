"""Finds who is asking for a page inside a club, and checks that they may."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from salad_league.accounts.queries import user_of
from salad_league.clubs.access import Access, LoginNeeded, access_to, admit
from salad_league.clubs.models import Club, Group, PlayerLink, Role
from salad_league.clubs.queries import link_by_digest, merged_into
from salad_league.core.errors import Forbidden
from salad_league.core.web.middleware import allow_indexing

View = Callable[..., HttpResponse]
LINKS = "player_links"  # in the session: for each club's slug, the digest of a private link


def club_page(role: Role | None = None) -> Callable[[View], View]:
    """Hands the view an `Access` in place of the URL's slug, and sets the club's time zone."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            try:
                access = admit(slug, user_of(request), role, _held_link(request, slug))
                with timezone.override(access.club.zone):
                    moved = _redirect_if_merged(request, access, arguments)
                    response = moved or view(request, access, **arguments)
            except LoginNeeded:
                return _to_login(request)
            except Forbidden as refusal:
                return render(request, "403.html", {"exception": refusal.message}, status=403)
            if access.club.is_public and access.club.is_indexed:
                allow_indexing(response)
            return response

        return guarded

    return decorate


def show(request: HttpRequest, access: Access, template: str, **context: object) -> HttpResponse:
    return render(request, template, {"access": access, "club": access.club, **context})


def visitor_access(request: HttpRequest, club: Club) -> Access:
    """Returns the visitor's access on a page reached by a secret, not by the club's address."""
    return access_to(club, user_of(request), _held_link(request, club.slug))


def _held_link(request: HttpRequest, slug: str) -> PlayerLink | None:
    key = request.session.get(LINKS, {}).get(slug)
    return link_by_digest(key) if key else None


def _redirect_if_merged(
    request: HttpRequest, access: Access, named: dict[str, Any]
) -> HttpResponse | None:
    """Redirects from a merged duplicate's page, though not permanently: a merge can be undone."""
    former = named.get("player") if request.method in ("GET", "HEAD") else None
    if former and (kept := merged_into(access.club, former)):
        return redirect(request.get_full_path().replace(f"/{former}", f"/{kept.public_id}", 1))
    return None


def _to_login(request: HttpRequest) -> HttpResponse:
    # Only a page can be returned to; a button's address cannot.
    response = redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
    if request.headers.get("HX-Request"):
        return HttpResponse(headers={"HX-Redirect": response.url}, status=401)
    return response


def group_asked(request: HttpRequest, club: Club) -> Group | None:
    """Finds the group that a page's `?group=` names."""
    key = request.GET.get("group", "").replace("\0", "")
    return get_object_or_404(club.groups, public_id=key) if key else None
