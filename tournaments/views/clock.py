"""The round clock's buttons."""

from collections.abc import Callable

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from salad_league.clubs.models import Role
from salad_league.core.errors import Invalid
from salad_league.core.forms import posted_number, refusals_as_messages
from tournaments.models import Round
from tournaments.services import clock
from tournaments.views.base import Visit, tournament_page

BUTTONS: dict[str, Callable[..., Round]] = {
    "start": clock.start_clock,
    "pause": clock.pause_clock,
    "resume": clock.resume_clock,
    "reset": clock.reset_clock,
}


@require_POST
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
