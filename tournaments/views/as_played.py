from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from salad_league.accounts.views import sent_once
from salad_league.clubs.models import Role
from salad_league.clubs.queries import by_name
from salad_league.core.forms import bind, refusals_into
from tournaments.forms.as_played import TypedRoundForm
from tournaments.services.as_played import type_in_round
from tournaments.views.base import Visit, tournament_page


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
    return visit.show("tournaments/type_round.html", form=form, players=players)
