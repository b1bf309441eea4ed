"""Creating and changing a tournament, and its penalties."""

from datetime import datetime, time

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from salad_league.accounts.views import sent_once
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import club_page, show
from salad_league.core.forms import bind, refusals_as_messages, refusals_into
from tournaments.forms.phoning import whom_to_phone
from tournaments.forms.settings import USUAL_REACH, PenaltyForm, TournamentForm
from tournaments.queries.entries import club_tournaments, penalties_of
from tournaments.services import penalties as penalty_services
from tournaments.services import tournaments
from tournaments.services.room import copy_room
from tournaments.services.window import WINDOW
from tournaments.views.base import Visit, tournament_page


@sent_once
@club_page(Role.ORGANISER)
def create(request: HttpRequest, access: Access) -> HttpResponse:
    """The form starts from the club's latest tournament, since most nights are like the last."""
    club = access.club
    latest = club_tournaments(club).filter(is_season_final=False).first()
    initial = TournamentForm.initial_from(latest) if latest else {}
    hour = latest.starts_at.astimezone(club.zone).time() if latest else time(19)
    initial |= {"name": "", "starts_at": datetime.combine(club.today(), hour, club.zone)}
    initial |= dict.fromkeys(WINDOW)
    if initial.get("swiss_reach") is None:
        initial["swiss_reach"] = USUAL_REACH
    form = bind(TournamentForm, request, initial=initial, club=club)
    if form.is_valid():
        with refusals_into(form):
            created = tournaments.create_tournament(
                club, rules=form.chosen_rules(), by=access.user, **form.settings()
            )
            if latest and latest.venue == created.venue:
                copy_room(latest, created)
            return redirect("desk", club.slug, created.public_id)
    return show(request, access, "tournaments/new.html", form=form, latest=latest)


@tournament_page(Role.ORGANISER)
def edit(visit: Visit) -> HttpResponse:
    initial = TournamentForm.initial_from(visit.tournament)
    club, current = visit.access.club, visit.tournament.ruleset
    form = bind(TournamentForm, visit.request, initial=initial, club=club, current=current)
    if form.is_valid():
        with refusals_into(form), whom_to_phone(visit.request, [visit.tournament]):
            tournaments.update_tournament(
                visit.tournament,
                rules=form.chosen_rules(),
                by=visit.by,
                ask=not form.is_confirmed,
                **form.settings(),
            )
            messages.success(visit.request, _("The settings are saved."))
            return visit.go("desk")
        visit.tournament.refresh_from_db()  # the page's heading shows what is stored
    return visit.show("tournaments/settings.html", form=form)


@require_POST
@sent_once
@tournament_page(Role.ORGANISER)
def delete(visit: Visit) -> HttpResponse:
    with refusals_as_messages(visit.request), whom_to_phone(visit.request, [visit.tournament]):
        tournaments.delete_tournament(visit.tournament, by=visit.by)
        messages.success(visit.request, _("Deleted %(name)s.") % {"name": visit.tournament})
        return redirect(visit.access.club)
    return visit.go("tournament-settings")


@sent_once
@tournament_page(Role.ORGANISER)
def penalties(visit: Visit) -> HttpResponse:
    form = bind(PenaltyForm, visit.request, tournament=visit.tournament)
    if form.is_valid():
        data = form.cleaned_data
        with refusals_into(form):
            entry = visit.tournament.entries.get(player=data["player"])
            penalty_services.add_penalty(entry, data["points"], data["reason"], by=visit.by)
            return visit.go("penalties")
    given = penalties_of(visit.tournament)
    return visit.show("tournaments/penalties.html", form=form, penalties=given)


@require_POST
@sent_once
@tournament_page(Role.ORGANISER)
def remove_penalty(visit: Visit, penalty: str) -> HttpResponse:
    found = get_object_or_404(penalties_of(visit.tournament), public_id=penalty)
    penalty_services.remove_penalty(found, by=visit.by)
    return visit.go("penalties")
