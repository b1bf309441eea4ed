"""The page from which a night is run, and its buttons."""

from collections.abc import Callable

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from games.models import Game
from games.queries.sheets import disputed_games
from salad_league.clubs.models import Role
from salad_league.core.addresses import absolute_url, reachable_by_phones
from salad_league.core.forms import posted_number, refusals_as_messages
from tournaments.queries import rounds as round_queries
from tournaments.queries.door import door_list
from tournaments.services import rounds, tournaments
from tournaments.views.base import Visit, tournament_page
from tournaments.views.sheets import LAST_GRID


@tournament_page(Role.DOOR)
def desk(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    step, round_ = round_queries.next_step(tournament)
    shown = round_ if visit.access.is_organiser else None
    tables = round_queries.seated_tables(shown) if shown else []
    unwritten = (t for t, _scores in tables if t.game and t.game.status == Game.Status.PLAYING)
    return visit.show(
        "tournaments/desk.html",
        step=step,
        round=round_,
        tables=tables,
        next_table=next(unwritten, None),
        grid=visit.request.session.get(LAST_GRID, "game-sheet"),
        disputed=list(disputed_games(round_queries.games_of(tournament))),
        is_past=tournaments.playing_date(tournament) < visit.access.club.today(),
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
    seen = posted_number(visit.request, "draw")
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
