"""Shows who goes up and down, for the organiser to accept."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils.translation import gettext as _

from salad_league.clubs.models import Role
from salad_league.clubs.queries import players_by_id
from salad_league.core.web.forms import refusals_as_messages
from tournaments.divisions.queries import moves_of
from tournaments.divisions.services import make_moves
from tournaments.seasons.views.base import SeasonVisit, season_page


@season_page(Role.ORGANISER)
def moves(visit: SeasonVisit) -> HttpResponse:
    request = visit.request
    if request.method == "POST":
        with refusals_as_messages(request):
            if ticked := players_by_id(visit.access.club, request.POST.getlist("player")):
                make_moves(visit.season, ticked, by=visit.by)
                messages.success(request, _("The divisions are ready for the next season."))
            else:
                messages.warning(request, _("Tick at least one name first."))
        return visit.go("season-moves")
    proposed = moves_of(visit.season)
    return visit.show(
        "divisions/moves.html",
        moves=proposed,
        has_level=any(move.is_level for move in proposed),
        is_begun=any(move.is_made for move in proposed),
        is_done=all(move.is_made for move in proposed),
    )
