"""A tournament's lists, laid out for a printer."""

from django.http import HttpResponse

from salad_league.clubs.models import Role
from tournaments.models import Entry
from tournaments.queries import entries, rounds
from tournaments.queries.door import door_list
from tournaments.queries.paper import seating_by_name
from tournaments.views.base import Visit, tournament_page
from tournaments.views.public import standings_context

WALK_IN_LINES = 8


@tournament_page(Role.DOOR)
def index(visit: Visit) -> HttpResponse:
    visible = rounds.rounds_of(visit.tournament, drafts=visit.access.is_organiser)
    return visit.show("paper/index.html", latest_first=visible.reverse())


@tournament_page()
def seating(visit: Visit, number: int) -> HttpResponse:
    round_ = visit.round(number)
    return visit.show("paper/seating.html", round=round_, lines=seating_by_name(round_))


@tournament_page(Role.DOOR)
def door(visit: Visit) -> HttpResponse:
    entered = door_list(visit.tournament).entered
    return visit.show(
        "paper/door.html",
        expected=[
            one for one in entered if one.entry and one.entry.status in Entry.HOLDING_A_PLACE
        ],
        waiting=sorted((one for one in entered if one.queue), key=lambda one: one.queue or 0),
        places_left=entries.places_left(visit.tournament),
        walk_ins=range(WALK_IN_LINES),
    )


@tournament_page()
def standings(visit: Visit) -> HttpResponse:
    return visit.show("paper/standings.html", **standings_context(visit.tournament))
