"""Seating a round in another way than the tournament's own."""

from django.db import transaction
from django.http import HttpResponse

from salad_league.accounts.views import sent_once
from salad_league.clubs.models import Role
from salad_league.core.forms import bind, refusals_into
from tournaments.forms.desk import DrawForm
from tournaments.forms.settings import TournamentForm
from tournaments.models import Format, Round
from tournaments.services import drafts, tournaments
from tournaments.views.base import Visit, tournament_page


@sent_once
@tournament_page(Role.ORGANISER)
def choose_draw(visit: Visit) -> HttpResponse:
    """For the draft if there is one, and otherwise for the next round."""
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
    return visit.show("tournaments/draw.html", form=form)
