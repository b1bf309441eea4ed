"""The page from which a night is run, and its buttons."""

from collections.abc import Callable

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from salad_league.clubs.models import Role
from salad_league.core.addresses import absolute_url, reachable_by_phones
from salad_league.core.forms import refusals_as_messages
from tournaments.queries import rounds as round_queries
from tournaments.queries.door import door_list
from tournaments.services import rounds, tournaments
from tournaments.views.base import Visit, tournament_page


@tournament_page(Role.DOOR)
def desk(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    step, round_ = round_queries.next_step(tournament)
    shown = round_ if visit.access.is_organiser else None
    return visit.show(
        "tournaments/desk.html",
        step=step,
        round=round_,
        tables=round_queries.seated_tables(shown) if shown else [],
        byes=round_queries.byes_of(shown) if shown else [],
        playing=round_queries.tables_playing(shown) if shown else [],
        door=door_list(tournament),
        public_link=absolute_url(tournament.get_absolute_url()),
        phones=reachable_by_phones(),
    )


def _button(press: Callable[..., object]) -> Callable[..., HttpResponse]:
    """An organiser's button: it calls one service, and leads back to the desk."""

    @require_POST
    @tournament_page(Role.ORGANISER)
    def view(visit: Visit, **arguments: int) -> HttpResponse:
        with refusals_as_messages(visit.request):
            press(visit, **arguments)
        return visit.go("desk")

    return view


@_button
def seat(visit: Visit) -> None:
    rounds.request_round(visit.tournament, by=visit.by)


@_button
def publish(visit: Visit, number: int) -> None:
    draw = visit.request.POST.get("draw", "")
    seen = int(draw) if draw.isdecimal() and len(draw) < 10 else None
    rounds.publish_round(visit.round(number), by=visit.by, draw=seen)


@_button
def reseat(visit: Visit, number: int) -> None:
    rounds.reseat_round(visit.round(number), by=visit.by)


@_button
def discard(visit: Visit, number: int) -> None:
    rounds.discard_round(visit.round(number), by=visit.by)


@_button
def close(visit: Visit, number: int) -> None:
    rounds.close_round(visit.round(number), by=visit.by)


@_button
def finish(visit: Visit) -> None:
    tournaments.finish_tournament(visit.tournament, by=visit.by)


@_button
def reopen(visit: Visit) -> None:
    tournaments.reopen_tournament(visit.tournament, by=visit.by)
