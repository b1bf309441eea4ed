"""Shows the page for the hall's wall. It is the same for everyone, whoever is signed in."""

from django.http import HttpResponse

from salad_league.core.addresses import absolute_url, reachable_by_phones
from salad_league.core.text import name_key
from tournaments.common.queries import rounds
from tournaments.common.views import Visit, results_page
from tournaments.models import Round, Table
from tournaments.standings.views import standings_context


@results_page()
def projector(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    announced = list(rounds.rounds_of(tournament, drafts=False))
    latest = announced[-1] if announced else None
    in_play = latest if latest and latest.status == Round.Status.PUBLISHED else None
    return visit.show(
        "projector/page.html",
        round=in_play,
        by_name=_by_name(in_play) if in_play else [],
        public_link=absolute_url(tournament.get_absolute_url()),
        phones=reachable_by_phones(),
        **standings_context(tournament),
    )


def _by_name(round_: Round) -> list[tuple[str, Table | None]]:
    """Lists each player's table by name. With no table, it is a bye."""
    seats: list[tuple[str, Table | None]] = [
        (score.name, table) for table, scores in rounds.cached_tables(round_) for score in scores
    ]
    seats += [(str(player), None) for player in rounds.byes_of(round_)]
    return sorted(seats, key=lambda seat: name_key(seat[0]))
