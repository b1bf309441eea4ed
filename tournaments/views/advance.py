"""Every round's seats, planned ahead and printed."""

from django.http import HttpResponse

from salad_league.clubs.models import Role
from salad_league.core.forms import refusals_as_messages
from tournaments.queries import advance
from tournaments.services.advance import request_plan
from tournaments.views.base import Visit, tournament_page

ACROSS = 6  # rounds on a page


@tournament_page(Role.ORGANISER)
def plan_ahead(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    if visit.request.method == "POST":
        with refusals_as_messages(visit.request):
            request_plan(tournament, by=visit.by)
        return visit.go("paper-plan")
    plan, expected = advance.plan_of(tournament), advance.expected(tournament)
    if plan is None or not plan.is_ready:
        return visit.show("paper/plan.html", plan=plan, expected=len(expected))
    lines = advance.plan_by_name(plan)
    numbers = range(plan.first_round, plan.first_round + len(plan.rounds))
    across = [slice(start, start + ACROSS) for start in range(0, len(numbers), ACROSS)]
    return visit.show(
        "paper/plan.html",
        plan=plan,
        expected=len(expected),
        pages=[(numbers[part], [(x.entry, x.seats[part]) for x in lines]) for part in across],
        outdated=advance.is_outdated(plan),
        unmet=advance.unmet_in_plan(plan),
    )
