"""How every page of a tournament finds it, and keeps itself up to date."""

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
from tournaments.models import Round, Tournament
from tournaments.queries.rounds import rounds_of, stamp_of


@dataclass(frozen=True)
class Visit:
    """One request to one tournament."""

    request: HttpRequest
    access: Access
    tournament: Tournament
    stamp: str  # read before the page's data, so that a change in between is not missed

    @property
    def by(self) -> User | None:
        return self.access.user

    def round(self, number: int) -> Round:
        rounds = rounds_of(self.tournament, drafts=self.access.is_organiser)
        return get_object_or_404(rounds, number=number)

    def show(self, template: str, **context: object) -> HttpResponse:
        return show(
            self.request,
            self.access,
            template,
            tournament=self.tournament,
            rounds=list(rounds_of(self.tournament, drafts=False)),
            stamp=self.stamp,
            **context,
        )

    def go(self, route: str, *arguments: str) -> HttpResponse:
        return redirect(route, self.access.club.slug, self.tournament.public_id, *arguments)


def tournament_page(role: Role | None = None) -> Callable[[View], View]:
    """Hands the view a `Visit`. A page that asks for news, and has missed none, gets a 204."""

    def decorate(view: View) -> View:
        @club_page(role)
        @wraps(view)
        def located(
            request: HttpRequest, access: Access, tournament: str, **arguments: Any
        ) -> HttpResponse:
            found = get_object_or_404(access.club.tournaments, public_id=tournament)
            stamp = stamp_of(found)
            if request.headers.get("HX-Request") and request.GET.get("seen") == stamp:
                return HttpResponse(status=204)
            return view(Visit(request, access, found, stamp), **arguments)

        return located

    return decorate
