"""Shows a season's calendar, and what an organiser does to one night of it."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from salad_league.accounts.views import sent_once
from salad_league.clubs.models import Role
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into
from tournaments.common.views import Visit, tournament_page
from tournaments.lifecycle.forms import TournamentForm
from tournaments.lifecycle.services import update_tournament
from tournaments.models import Tournament
from tournaments.notifications.forms import whom_to_phone
from tournaments.seasons.forms import CopyNightForm, JoinForm, MoveForm, RunForm
from tournaments.seasons.queries.seasons import fixtures_of, league_nights
from tournaments.seasons.queries.table import live_table
from tournaments.seasons.services import scheduling
from tournaments.seasons.services.nights import (
    cancel_night,
    join_season,
    leave_season,
    reinstate_night,
)
from tournaments.seasons.views.base import SeasonVisit, season_page


@season_page()
def calendar(visit: SeasonVisit) -> HttpResponse:
    fixtures = fixtures_of(visit.season)
    players = visit.access.club.players.in_bulk({key for each in fixtures for key in each.winners})
    nights = []
    for each in fixtures:
        winners = [players[key] for key in each.winners]
        if each.night.is_season_final and len(winners) > 1:
            winners = live_table(visit.season, fixtures).champions
        nights.append((each, winners))
    return visit.show(
        "seasons/nights.html",
        coming=[(each, winners) for each, winners in nights if not winners],
        played=[(each, winners) for each, winners in nights if winners],
    )


@sent_once
@season_page(Role.ORGANISER)
def add_run(visit: SeasonVisit) -> HttpResponse:
    last = league_nights(visit.season).last()
    initial = RunForm.initial_after(last) | {"like": last} if last else {}
    form = bind(RunForm, visit.request, initial=initial | {"nights": 1}, club=visit.access.club)
    if form.is_valid():
        with refusals_into(form):
            count = len(scheduling.add_nights(visit.season, by=visit.by, **form.run()))
            message = ngettext("Added %(count)d night.", "Added %(count)d nights.", count)
            messages.success(visit.request, message % {"count": count})
            return visit.go("season-nights")
    return visit.show("seasons/run.html", form=form)


@sent_once
@season_page(Role.ORGANISER)
def add_existing(visit: SeasonVisit) -> HttpResponse:
    form = bind(JoinForm, visit.request, club=visit.access.club)
    if form.is_valid():
        with refusals_into(form):
            join_season(form.cleaned_data["tournament"], visit.season, by=visit.by)
            return visit.go("season-nights")
    return visit.show("seasons/join.html", form=form)


@sent_once
@tournament_page(Role.ORGANISER)
def copy(visit: Visit) -> HttpResponse:
    source = visit.tournament
    initial = scheduling.suggested_copy(source)
    form = bind(CopyNightForm, visit.request, initial=initial, club=visit.access.club)
    if form.is_valid():
        with refusals_into(form):
            made = scheduling.copy_night(source, by=visit.by, **form.cleaned_data)
            return redirect("desk", made.club.slug, made.public_id)
    settings = TournamentForm(initial=TournamentForm.initial_from(source), club=visit.access.club)
    return visit.show("seasons/copy_night.html", form=form, unusual=settings.unusual_values())


@tournament_page(Role.ORGANISER)
def move(visit: Visit) -> HttpResponse:
    night = visit.tournament
    form = bind(MoveForm, visit.request, initial={"starts_at": night.starts_at})
    if form.is_valid():
        with refusals_into(form), whom_to_phone(visit.request, [night]):
            update_tournament(night, by=visit.by, ask=not form.is_confirmed, **form.cleaned_data)
            messages.success(visit.request, _("Moved %(night)s.") % {"night": night})
            return _back(visit)
        night.refresh_from_db()
    return visit.show("seasons/move_night.html", form=form)


@require_POST
@sent_once
@tournament_page(Role.ORGANISER)
def cancel(visit: Visit) -> HttpResponse:
    return _press(visit, cancel_night, _("Cancelled %(night)s."))


@require_POST
@sent_once
@tournament_page(Role.ORGANISER)
def reinstate(visit: Visit) -> HttpResponse:
    return _press(visit, reinstate_night, _("%(night)s is on again."))


@require_POST
@sent_once
@tournament_page(Role.ORGANISER)
def leave(visit: Visit) -> HttpResponse:
    return _press(visit, leave_season, _("%(night)s is out of the season."))


def _press(visit: Visit, service: Callable[..., Tournament], done: str) -> HttpResponse:
    back = _back(visit)
    with refusals_as_messages(visit.request), whom_to_phone(visit.request, [visit.tournament]):
        service(visit.tournament, by=visit.by)
        messages.success(visit.request, done % {"night": visit.tournament})
    return back


def _back(visit: Visit) -> HttpResponse:
    if season := visit.tournament.season:
        return redirect("season-nights", visit.access.club.slug, season.public_id)
    return visit.go("desk")
