"""Handles the round clock's buttons, and decides when to offer them."""

from collections.abc import Callable
from datetime import timedelta

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.common.queries import Score
from salad_league.accounts.views import sent_once
from salad_league.clubs.models import Role
from salad_league.core.errors import Invalid
from salad_league.core.web.forms import posted_number, refusals_as_messages
from tournaments.common.queries.rounds import all_online
from tournaments.common.views import Visit, tournament_page
from tournaments.models import Round, Table
from tournaments.rounds.queries.clock import State, clock_of
from tournaments.rounds.services import clock

BUTTONS: dict[str, Callable[..., Round]] = {
    "start": clock.start_clock,
    "pause": clock.pause_clock,
    "resume": clock.resume_clock,
    "reset": clock.reset_clock,
}


def has_clock(round_: Round, tables: list[tuple[Table, list[Score]]]) -> bool:
    """Tells whether to offer the round clock.

    Online tables have turn clocks instead, a home league's do not meet, and a night may run past
    midnight but not for another day.
    """
    days_ago = round_.tournament.club.today() - round_.local_start.date()
    is_of_use = not (all_online(tables) or round_.play_by) and days_ago <= timedelta(days=1)
    return is_of_use or clock_of(round_).state != State.UNSTARTED


@require_POST
@sent_once
@tournament_page(Role.ORGANISER)
def press(visit: Visit, number: int) -> HttpResponse:
    request, round_ = visit.request, visit.round(number)
    with refusals_as_messages(request):
        if "add" in request.POST:
            clock.add_minutes(round_, posted_number(request, "add") or 0, by=visit.by)
        elif button := BUTTONS.get(request.POST.get("press", "")):
            button(round_, by=visit.by)
        else:
            raise Invalid("invalid", _("The clock has no such button."))
    return visit.go("desk")
