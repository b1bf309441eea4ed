"""Finds the tournament for each of its pages, and lets the page keep itself up to date."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial, wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from salad_league.accounts.models import User
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import View, club_page, show
from salad_league.clubs.views.page_cache import shared_page
from tournaments.common.queries.rounds import results_version, rounds_of, version_of
from tournaments.models import Round, Tournament


@dataclass(frozen=True)
class Visit:
    """Holds one request to one tournament."""

    request: HttpRequest
    access: Access
    tournament: Tournament
    version: str  # read before the page's data, so that a change in between is not missed
    context: dict[str, object] = field(default_factory=dict)

    @property
    def by(self) -> User | None:
        return self.access.user

    @property
    def seen(self) -> str:
        """Returns the version that a polling page last saw, or nothing."""
        return self.request.GET.get("seen", "") if self.request.headers.get("HX-Request") else ""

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
            version=self.version,
            **self.context,
            **context,
        )

    def go(self, route: str, *arguments: str) -> HttpResponse:
        return redirect(route, self.access.club.slug, self.tournament.public_id, *arguments)


def tournament_page(role: Role | None = None) -> Callable[[View], View]:
    """Hands the view a `Visit`. A poll from a page that has missed nothing gets a 204."""

    def decorate(view: View) -> View:
        @club_page(role)
        @wraps(view)
        def located(
            request: HttpRequest, access: Access, tournament: str, **arguments: Any
        ) -> HttpResponse:
            found = _find_tournament(access, tournament)
            visit = Visit(request, access, found, version_of(found))
            return _nothing_new(visit) or view(visit, **arguments)

        return located

    return decorate


def results_page(is_personal: Callable[[Visit], bool] | None = None) -> Callable[[View], View]:
    """Acts as `tournament_page` for a public page that shows no hands, and so ignores them.

    Unless it `is_personal` for this visitor, it must keep to the terms of `shared_page`.
    """

    def decorate(view: View) -> View:
        @club_page()
        @wraps(view)
        def located(
            request: HttpRequest, access: Access, tournament: str, **arguments: Any
        ) -> HttpResponse:
            found = _find_tournament(access, tournament)
            visit = Visit(request, access, found, f"{results_version(found)}.{access.club.version}")
            if answer := _nothing_new(visit):
                return answer
            shared = not (is_personal and is_personal(visit))
            context = {"topic": "results", "key": tournament, "shared": shared}
            draw = partial(view, replace(visit, context=context), **arguments)
            return shared_page(request, access, visit.version, draw) if shared else draw()

        return located

    return decorate


def _find_tournament(access: Access, public_id: str) -> Tournament:
    return get_object_or_404(access.club.tournaments, public_id=public_id)


def _nothing_new(visit: Visit) -> HttpResponse | None:
    return HttpResponse(status=204) if visit.seen == visit.version else None


def taken_back(visit: Visit, number: int) -> HttpResponse:
    """Answers for a round that the visitor cannot see, and shows it again once it is published."""
    acts = visit.access.club.audit_entries.filter(subject=visit.tournament.public_id)
    if not acts.filter(action="round.taken_back", data__round=number).exists():
        raise Http404
    return visit.show("tournaments/taken_back.html")
