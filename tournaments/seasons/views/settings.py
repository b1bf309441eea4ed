"""Shows the pages that create, change, copy and close a season."""

from datetime import datetime, time

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from salad_league.accounts.views import sent_once
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import club_page, show
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into
from tournaments.common.queries.entries import last_salad_rules
from tournaments.models import Tournament
from tournaments.notifications.forms import whom_to_phone
from tournaments.seasons.forms import CopySeasonForm, NewSeasonForm, ReasonForm, SeasonForm
from tournaments.seasons.queries.seasons import league_nights, nights_of
from tournaments.seasons.queries.table import (
    changes_between,
    division_tables,
    frozen_table,
    live_table,
)
from tournaments.seasons.services import scheduling, seasons
from tournaments.seasons.services.nights import close_early
from tournaments.seasons.views.base import SeasonVisit, season_page

USUAL_NIGHTS = 20
WEEKS_IN_A_YEAR = 52


@sent_once
@club_page(Role.ORGANISER)
def create(request: HttpRequest, access: Access) -> HttpResponse:
    club = access.club
    initial: dict[str, object] = {"starts_at": datetime.combine(club.today(), time(19), club.zone)}
    if latest := club.tournaments.filter(is_season_final=False).order_by("starts_at").last():
        initial = NewSeasonForm.initial_after(latest) | SeasonForm.initial_for(
            last_salad_rules(club)
        )
        initial |= SeasonForm.initial_for(latest.rules_or_game)
        initial["like"] = latest if latest.fee else None
    form = bind(NewSeasonForm, request, initial=initial | {"nights": USUAL_NIGHTS}, club=club)
    if form.is_valid():
        with refusals_into(form), transaction.atomic():
            rules, by = form.chosen(), access.user
            season = seasons.create_season(club, rules=rules, by=by, **form.settings())
            scheduling.add_nights(season, by=by, **form.run())
            return redirect("season-nights", club.slug, season.public_id)
    return show(request, access, "seasons/new.html", form=form)


@season_page(Role.ORGANISER)
def edit(visit: SeasonVisit) -> HttpResponse:
    season = visit.season
    options = {"initial": SeasonForm.initial_from(season), "current": season}
    form = bind(SeasonForm, visit.request, club=season.club, **options)
    if form.is_valid():
        with refusals_into(form):
            seasons.update_season(season, rules=form.chosen(), by=visit.by, **form.settings())
            messages.success(visit.request, _("The settings are saved."))
            return visit.go("season")
        season.refresh_from_db()  # the page's heading shows what is stored
    to_come = season.nights.filter(status=Tournament.Status.OPEN, is_season_final=False)
    return visit.show(
        "seasons/settings.html",
        form=form,
        was_closed=season.revisions.exists(),
        next_night=to_come.order_by("starts_at").first(),
    )


@require_POST
@sent_once
@season_page(Role.ORGANISER)
def delete(visit: SeasonVisit) -> HttpResponse:
    with refusals_as_messages(visit.request):
        seasons.delete_season(visit.season, by=visit.by)
        messages.success(visit.request, _("Deleted %(name)s.") % {"name": visit.season})
        return redirect("seasons", visit.access.club.slug)
    return visit.go("season-settings")


@sent_once
@season_page(Role.ORGANISER)
def copy(visit: SeasonVisit) -> HttpResponse:
    nights = league_nights(visit.season)
    first = nights.first()
    initial = {"starts_at": scheduling.next_start(first, WEEKS_IN_A_YEAR)} if first else {}
    form = bind(CopySeasonForm, visit.request, initial=initial)
    if form.is_valid():
        with refusals_into(form):
            name = form.cleaned_data["name"]
            made = scheduling.copy_season(visit.season, name, form.rhythm(), by=visit.by)
            return redirect("season-nights", made.club.slug, made.public_id)
    return visit.show("seasons/copy.html", form=form, nights=nights.count())


@sent_once
@season_page(Role.ORGANISER)
def close(visit: SeasonVisit) -> HttpResponse:
    """Shows what is about to be frozen. For a closed season, that is its next revision."""
    season, form = visit.season, bind(ReasonForm, visit.request)
    if form.is_valid():
        to_come = season.nights.filter(status=Tournament.Status.OPEN)
        with refusals_into(form), whom_to_phone(visit.request, to_come):
            early = "cancel_unplayed" in visit.request.POST
            closing = close_early if early else seasons.close_season
            freeze = seasons.revise_season if season.is_closed else closing
            freeze(season, reason=form.cleaned_data["reason"], by=visit.by)
            return visit.go("season-moves" if len(season.divisions) > 1 else "season")
    table, latest = live_table(season), season.revisions.last()
    published = frozen_table(latest) if latest else None
    unfinished = list(nights_of(season).exclude(status__in=Tournament.OVER))
    may_cancel = () if season.is_closed else (Tournament.Status.OPEN,)
    return visit.show(
        "seasons/close.html",
        form=form,
        table=table,
        divisions=division_tables(season, table),
        differs=published and not table.agrees_with(published),
        changes=changes_between(published, table) if published else [],
        unfinished=[night for night in unfinished if night.status not in may_cancel],
        unplayed=[night for night in unfinished if night.status in may_cancel],
    )


@require_POST
@sent_once
@season_page(Role.ORGANISER)
def reopen(visit: SeasonVisit) -> HttpResponse:
    with refusals_as_messages(visit.request):
        seasons.reopen_season(visit.season, by=visit.by)
    return visit.go("season")
