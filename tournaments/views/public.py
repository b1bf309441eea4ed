"""What players and onlookers see."""

from django.http import Http404, HttpResponse
from django.template.loader import render_to_string

from games.models import Game
from salad_league.core.languages import current_language
from salad_league.core.memo import Memo
from salad_league.core.text import name_key
from tournaments.models import Entry, Tournament
from tournaments.queries import entries, rounds
from tournaments.queries.cuts import card_cuts
from tournaments.queries.standings import standings_of, unranked
from tournaments.queries.whereabouts import whereabouts_of
from tournaments.views.base import Visit, results_page
from tournaments.views.clock import has_clock
from tournaments.views.registration import HELD, own_entries, registration_context
from tournaments.views.taken_back import taken_back

MOST_COLUMNS = 6  # more rounds than this are listed under each name

_ENTRANTS: Memo[str] = Memo(most=2**21, seconds=600)  # the one long part of an overview


def _may_hold_entries(visit: Visit) -> bool:
    """Or may register, which takes a form."""
    is_known = visit.access.user or visit.access.link or visit.request.session.get(HELD)
    return bool(is_known) or visit.tournament.status == Tournament.Status.OPEN


@results_page(is_personal=_may_hold_entries)
def overview(visit: Visit) -> HttpResponse:
    tournament, mine = visit.tournament, list(own_entries(visit))
    is_open = entries.takes_registrations(tournament)
    versions = (tournament.pk, tournament.version, visit.access.club.version)
    named = bool(mine) or entries.shows_names(tournament, visit.access)
    key = (*versions, is_open, named, current_language())
    return visit.show(
        "tournaments/overview.html",
        is_entered=any(entry.player == visit.access.player for entry in mine),
        is_open=is_open,
        places_left=entries.places_left(tournament),
        mine=whereabouts_of(mine),
        entrants=_ENTRANTS.recall(key, lambda: _entrants(tournament, is_open, named)),
        leaders=standings_of(tournament, down_to=3),
        **registration_context(visit),
    )


def _entrants(tournament: Tournament, is_open: bool, named: bool) -> str:
    entered = list(entries.entries_of(tournament))
    playing = [entry for entry in entered if entry.status in Entry.HOLDING_A_PLACE]
    context = {
        "playing": sorted(playing, key=lambda entry: name_key(str(entry))),
        "waiting": [entry for entry in entered if entry.status == Entry.Status.WAITING],
        "is_open": is_open,
        "named": named,
    }
    return render_to_string("tournaments/_entrants.html", context)


@results_page()
def standings(visit: Visit) -> HttpResponse:
    return visit.show("tournaments/standings.html", **standings_context(visit.tournament))


def standings_context(tournament: Tournament) -> dict[str, object]:
    rows, by_total = standings_of(tournament), "total" in tournament.measures
    announced = list(rounds.rounds_of(tournament, drafts=False))
    counted = [round_ for round_ in announced if not round_.is_cut]
    return {
        "rows": rows,
        "counted": counted,
        "in_columns": len(counted) <= MOST_COLUMNS,
        "cuts": [round_ for round_ in announced if round_.is_cut],
        "card_cuts": card_cuts(tournament),
        "unranked": unranked(tournament, rows),
        "by_total": by_total,
        "unfair": by_total and len(rounds.sizes_used(tournament)) > 1,
        "in_play": rounds.games_of(tournament).exclude(status__in=Game.SETTLED).count(),
        "penalties": entries.penalties_of(tournament),
    }


@results_page()
def round_detail(visit: Visit, number: int) -> HttpResponse:
    try:
        round_ = visit.round(number)
    except Http404:
        return taken_back(visit, number)
    tables = rounds.kept_tables(round_)
    seats = [(score.player, table) for table, scores in tables for score in scores if score.player]
    return visit.show(
        "tournaments/round.html",
        round=round_,
        tables=tables,
        has_clock=has_clock(round_, tables),
        byes=rounds.byes_of(round_),
        same_cards=rounds.by_cards_held(tables) if round_.duplicate else [],
        by_name=sorted(seats, key=lambda seat: name_key(str(seat[0]))),
    )
