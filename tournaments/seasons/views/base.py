"""Finds the season for each of its pages."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from salad_league.accounts.models import User
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import View, club_page, show
from tournaments.models import Season


@dataclass(frozen=True)
class SeasonVisit:
    request: HttpRequest
    access: Access
    season: Season

    @property
    def by(self) -> User | None:
        return self.access.user

    def show(self, template: str, **context: object) -> HttpResponse:
        return show(self.request, self.access, template, season=self.season, **context)

    def go(self, route: str) -> HttpResponse:
        return redirect(route, self.access.club.slug, self.season.public_id)


def season_page(role: Role | None = None) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @club_page(role)
        @wraps(view)
        def located(
            request: HttpRequest, access: Access, season: str, **arguments: Any
        ) -> HttpResponse:
            found = get_object_or_404(access.club.seasons, public_id=season)
            return view(SeasonVisit(request, access, found), **arguments)

        return located

    return decorate
