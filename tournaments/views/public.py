"""What players and onlookers see."""

from django.http import HttpResponse

from games.models import Game
from salad_league.core.text import name_key
from tournaments.models import Entry, Tournament
from tournaments.queries import entries, rounds
from tournaments.queries.cuts import card_cuts
from tournaments.queries.standings import standings_of, unranked
from tournaments.views.base import Visit, tournament_page
from tournaments.views.registration import own_entries, registration_context


@tournament_page()
def overview(visit: Visit) -> HttpResponse:
    tournament = visit.tournament
    entered, mine = list(entries.entries_of(tournament)), list(own_entries(visit))
    playing = [entry for entry in entered if entry.status in Entry.HOLDING_A_PLACE]
    return visit.show(
        "tournaments/overview.html",
        is_entered=any(entry.player == visit.access.player for entry in mine),
        is_open=entries.takes_registrations(tournament),
        places_left=entries.places_left(tournament),
        mine=[
            (entry, entries.place_in_queue(entry), rounds.current_place(entry)) for entry in mine
        ],
        playing=sorted(playing, key=lambda entry: name_key(str(entry))),
        waiting=[entry for entry in entered if entry.status == Entry.Status.WAITING],
        leaders=[row for row in standings_of(tournament) if row.standing.rank <= 3],
        **registration_context(visit),
    )


@tournament_page()
def standings(visit: Visit) -> HttpResponse:
    return visit.show("tournaments/standings.html", **standings_context(visit.tournament))


def standings_context(tournament: Tournament) -> dict[str, object]:
    rows, by_total = standings_of(tournament), "total" in tournament.measures
    announced = list(rounds.rounds_of(tournament, drafts=False))
    return {
        "rows": rows,
        "counted": [round_ for round_ in announced if not round_.is_cut],
        "cuts": [round_ for round_ in announced if round_.is_cut],
        "card_cuts": card_cuts(tournament),
        "unranked": unranked(tournament, rows),
        "by_total": by_total,
        "unfair": by_total and len(rounds.sizes_used(tournament)) > 1,
        "in_play": rounds.games_of(tournament).exclude(status__in=Game.SETTLED).count(),
        "penalties": entries.penalties_of(tournament),
    }


@tournament_page()
def round_detail(visit: Visit, number: int) -> HttpResponse:
    round_ = visit.round(number)
    tables = rounds.seated_tables(round_)
    seats = [(score.player, table) for table, scores in tables for score in scores if score.player]
    return visit.show(
        "tournaments/round.html",
        round=round_,
        tables=tables,
        byes=rounds.byes_of(round_),
        same_cards=rounds.by_cards_held(tables) if round_.duplicate else [],
        by_name=sorted(seats, key=lambda seat: name_key(str(seat[0]))),
    )
