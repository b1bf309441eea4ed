"""Shows a closed season's awards, and prints its certificates and each player's year."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from salad_league.accounts.views import sent_once
from salad_league.clubs.models import Role
from salad_league.clubs.queries import by_name
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into
from tournaments.awards import services
from tournaments.awards.forms import AwardForm
from tournaments.awards.queries import YearEnd
from tournaments.seasons.views.base import SeasonVisit, season_page


def _once_closed(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Hands the view the `YearEnd`, or leads back to a season that is still open."""

    @wraps(view)
    def guarded(visit: SeasonVisit, **arguments: Any) -> HttpResponse:
        if visit.season.is_closed:
            return view(visit, YearEnd(visit.season), **arguments)
        messages.info(visit.request, _("The awards appear once the season is closed."))
        return visit.go("season")

    return guarded


@season_page()
@_once_closed
def awards(visit: SeasonVisit, end: YearEnd) -> HttpResponse:
    players = by_name(row.player for row in end.rows.values())
    return visit.show("awards/awards.html", honours=end.honours, players=players)


@sent_once
@season_page(Role.ORGANISER)
def add(visit: SeasonVisit) -> HttpResponse:
    form = bind(AwardForm, visit.request, club=visit.access.club)
    if form.is_valid():
        with refusals_into(form):
            services.add_award(visit.season, **form.cleaned_data, by=visit.by)
            return visit.go("season-awards")
    return visit.show("awards/add.html", form=form)


@require_POST
@sent_once
@season_page(Role.ORGANISER)
def remove(visit: SeasonVisit, award: str) -> HttpResponse:
    with refusals_as_messages(visit.request):
        services.remove_award(get_object_or_404(visit.season.awards, public_id=award), by=visit.by)
    return visit.go("season-awards")


@season_page(Role.ORGANISER)
@_once_closed
def certificates(visit: SeasonVisit, end: YearEnd) -> HttpResponse:
    """Prints a certificate for each winner of the awards that are ticked, or of all of them."""
    ticked = visit.request.GET.getlist("award")
    choices = [(each, str(at) in ticked or not ticked) for at, each in enumerate(end.honours)]
    sheets = [
        (honour, player)
        for honour, is_ticked in choices
        for player in honour.players
        if is_ticked and not player.anonymised_at
    ]
    last = end.table.nights[-1].day if end.table.nights else None
    return visit.show("awards/certificates.html", choices=choices, sheets=sheets, day=last)


@season_page(Role.ORGANISER)
@_once_closed
def all_years(visit: SeasonVisit, end: YearEnd) -> HttpResponse:
    years = [year for year in end.years() if not year.row.player.anonymised_at]
    return visit.show("awards/years.html", years=years, table=end.table)


@season_page()
@_once_closed
def one_year(visit: SeasonVisit, end: YearEnd, player: str) -> HttpResponse:
    found = get_object_or_404(visit.access.club.players, public_id=player)
    years = [year for year in end.years() if year.row.player == found]
    return visit.show("awards/years.html", years=years, table=end.table, player=found)
