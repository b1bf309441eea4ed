"""Shows a round, and the pages that draw it another way, plan it ahead or type it in."""

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _

from salad_league.accounts.views import sent_once
from salad_league.clubs.models import Role
from salad_league.clubs.queries import by_name
from salad_league.core.text import name_key
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into
from tournaments.common.queries import rounds
from tournaments.common.views import Visit, results_page, taken_back, tournament_page
from tournaments.lifecycle import services as tournaments
from tournaments.lifecycle.forms import TournamentForm
from tournaments.models import Format, Round
from tournaments.rounds.forms import DrawForm, TypedRoundForm
from tournaments.rounds.queries import advance
from tournaments.rounds.services import drafts
from tournaments.rounds.services.advance import request_plan
from tournaments.rounds.services.as_played import type_in_round
from tournaments.rounds.views.clock import has_clock

ACROSS = 6  # rounds on a page


@sent_once
@tournament_page(Role.ORGANISER)
def choose_draw(visit: Visit) -> HttpResponse:
    """Asks how to draw the draft if there is one, and otherwise the next round."""
    tournament = visit.tournament
    draft = tournament.rounds.exclude(status__in=Round.ANNOUNCED).first()
    form = bind(DrawForm, visit.request, tournament=tournament, draft=draft)
    if form.is_valid():
        with refusals_into(form), transaction.atomic():
            if form.cleaned_data["format"] == Format.SWISS:
                reach = TournamentForm.initial_from(tournament)["swiss_reach"]
                tournaments.update_tournament(tournament, by=visit.by, swiss_reach=reach)
            if draft:
                drafts.reseat_round(draft, by=visit.by, **form.cleaned_data)
            else:
                drafts.request_round(tournament, by=visit.by, **form.cleaned_data)
            return visit.go("desk")
    return visit.show("rounds/draw.html", form=form)


@tournament_page(Role.ORGANISER)
def plan_ahead(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    if visit.request.method == "POST":
        with refusals_as_messages(visit.request):
            request_plan(tournament, by=visit.by)
        return visit.go("paper-plan")
    plan, expected = advance.plan_of(tournament), advance.expected(tournament)
    if plan is None or not plan.is_ready:
        return visit.show("printing/plan.html", plan=plan, expected=len(expected))
    lines = advance.plan_by_name(plan)
    numbers = range(plan.first_round, plan.first_round + len(plan.rounds))
    across = [slice(start, start + ACROSS) for start in range(0, len(numbers), ACROSS)]
    return visit.show(
        "printing/plan.html",
        plan=plan,
        expected=len(expected),
        pages=[(numbers[part], [(x.entry, x.seats[part]) for x in lines]) for part in across],
        outdated=advance.is_outdated(plan),
        unmet=advance.unmet_in_plan(plan),
    )


@sent_once
@tournament_page(Role.ORGANISER)
def type_round(visit: Visit) -> HttpResponse:
    club = visit.access.club
    form = bind(TypedRoundForm, visit.request, club=club)
    if form.is_valid():
        with refusals_into(form):
            type_in_round(visit.tournament, form.seated, form.sitting_out, by=visit.by)
            messages.success(visit.request, _("The seating is in. Now the scores."))
            return visit.go("desk")
    players = by_name(club.players.filter(anonymised_at=None))
    return visit.show("rounds/type_round.html", form=form, players=players)


@results_page()
def round_detail(visit: Visit, number: int) -> HttpResponse:
    try:
        round_ = visit.round(number)
    except Http404:
        return taken_back(visit, number)
    tables = rounds.cached_tables(round_)
    seats = [(score.player, table) for table, scores in tables for score in scores if score.player]
    return visit.show(
        "rounds/round.html",
        round=round_,
        tables=tables,
        has_clock=has_clock(round_, tables),
        byes=rounds.byes_of(round_),
        same_cards=rounds.by_cards_held(tables) if round_.duplicate else [],
        by_name=sorted(seats, key=lambda seat: name_key(str(seat[0]))),
    )
