"""Shows a tournament's overview, and the pages that create, change and delete it."""

from datetime import datetime, time

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.other_games.views import game_asked
from salad_league.accounts.views import sent_once
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import club_page, show
from salad_league.core.caching.memo import Memo
from salad_league.core.text import name_key
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into
from salad_league.core.web.languages import current_language
from tournaments.common.queries import entries
from tournaments.common.queries.entries import club_tournaments, last_salad_rules
from tournaments.common.queries.rounds import games_of, whereabouts_of
from tournaments.common.views import Visit, results_page, tournament_page
from tournaments.entries.services.registration import WINDOW
from tournaments.entries.views.registration import HELD, own_entries, registration_context
from tournaments.lifecycle import services
from tournaments.lifecycle.forms import USUAL_REACH, TournamentForm
from tournaments.models import Entry, Tournament
from tournaments.notifications.forms import whom_to_phone
from tournaments.room.services import copy_room
from tournaments.standings.queries import standings_of

_ENTRANTS: Memo[str] = Memo(max_size=2**21, seconds=600)  # the one long part of an overview


@sent_once
@club_page(Role.ORGANISER)
def create(request: HttpRequest, access: Access) -> HttpResponse:
    """Starts the form from the club's latest tournament, since most nights are like the last."""
    club = access.club
    nights, game = club_tournaments(club).filter(is_season_final=False), game_asked(request, club)
    latest = (nights.filter(other_game=game) if game else nights).first()
    initial = TournamentForm.initial_for(last_salad_rules(club))
    initial |= TournamentForm.initial_from(latest) if latest else {}
    initial |= TournamentForm.initial_for(game) if game else {}
    hour = latest.starts_at.astimezone(club.zone).time() if latest else time(19)
    initial |= {"name": "", "starts_at": datetime.combine(club.today(), hour, club.zone)}
    initial |= dict.fromkeys(WINDOW)
    if initial.get("swiss_reach") is None:
        initial["swiss_reach"] = USUAL_REACH
    form = bind(TournamentForm, request, initial=initial, club=club)
    keeps_money = not form.is_bound or "same_money" in request.POST
    if form.is_valid():
        with refusals_into(form):
            money = services.money_settings(latest) if latest and keeps_money else {}
            created = services.create_tournament(
                club, rules=form.chosen(), by=access.user, **form.settings(), **money
            )
            if latest and latest.venue == created.venue:
                copy_room(latest, created)
            return redirect("desk", club.slug, created.public_id)
    return show(
        request, access, "lifecycle/new.html", form=form, latest=latest, keeps_money=keeps_money
    )


@tournament_page(Role.ORGANISER)
def edit(visit: Visit) -> HttpResponse:
    initial = TournamentForm.initial_from(visit.tournament)
    options = {"current": visit.tournament, "begun": games_of(visit.tournament).exists()}
    form = bind(TournamentForm, visit.request, initial=initial, club=visit.access.club, **options)
    if form.is_valid():
        with refusals_into(form), whom_to_phone(visit.request, [visit.tournament]):
            services.update_tournament(
                visit.tournament,
                rules=form.chosen(),
                by=visit.by,
                ask=not form.is_confirmed,
                **form.settings(),
            )
            messages.success(visit.request, _("The settings are saved."))
            return visit.go("desk")
        visit.tournament.refresh_from_db()  # the page's heading shows what is stored
    return visit.show("lifecycle/settings.html", form=form)


@require_POST
@sent_once
@tournament_page(Role.ORGANISER)
def delete(visit: Visit) -> HttpResponse:
    with refusals_as_messages(visit.request), whom_to_phone(visit.request, [visit.tournament]):
        services.delete_tournament(visit.tournament, by=visit.by)
        messages.success(visit.request, _("Deleted %(name)s.") % {"name": visit.tournament})
        return redirect(visit.access.club)
    return visit.go("tournament-settings")


def _may_hold_entries(visit: Visit) -> bool:
    """Tells whether the visitor may hold an entry, or may register, which takes a form."""
    is_known = visit.access.user or visit.access.link or visit.request.session.get(HELD)
    return bool(is_known) or visit.tournament.status == Tournament.Status.OPEN


@results_page(is_personal=_may_hold_entries)
def overview(visit: Visit) -> HttpResponse:
    tournament, mine = visit.tournament, list(own_entries(visit))
    is_open = entries.takes_registrations(tournament)
    versions = (tournament.pk, tournament.version, visit.access.club.version)
    named = bool(mine) or entries.shows_names(tournament, visit.access)
    key = (*versions, is_open, named, current_language())
    return visit.show(
        "lifecycle/overview.html",
        is_entered=any(entry.player == visit.access.player for entry in mine),
        is_open=is_open,
        places_left=entries.places_left(tournament),
        mine=whereabouts_of(mine),
        entrants=_ENTRANTS.recall(key, lambda: _entrants(tournament, is_open, named)),
        leaders=standings_of(tournament, down_to=3),
        **registration_context(visit),
    )


def _entrants(tournament: Tournament, is_open: bool, named: bool) -> str:
    entered = list(entries.entries_of(tournament))
    playing = [entry for entry in entered if entry.status in Entry.HOLDING_A_PLACE]
    context = {
        "playing": sorted(playing, key=lambda entry: name_key(str(entry))),
        "waiting": [entry for entry in entered if entry.status == Entry.Status.WAITING],
        "is_open": is_open,
        "named": named,
    }
    return render_to_string("entries/_entrants.html", context)
