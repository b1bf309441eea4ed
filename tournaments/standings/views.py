from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.models import Game
from salad_league.accounts.views import sent_once
from salad_league.clubs.models import Role
from salad_league.core.web.forms import bind, refusals_into
from tournaments.common.queries import entries, rounds
from tournaments.common.queries.entries import penalties_of
from tournaments.common.views import Visit, results_page, tournament_page
from tournaments.groups.selection import OFFICIAL, Selection, selected
from tournaments.models import Tournament
from tournaments.ranking.standings import measure_named
from tournaments.rounds.queries.cuts import card_cuts
from tournaments.standings import services
from tournaments.standings.forms import PenaltyForm
from tournaments.standings.queries import standings_of, unranked
from tournaments.teams.queries import team_table

MAX_COLUMNS = 6  # more rounds than this are listed under each name


@results_page()
def standings(visit: Visit) -> HttpResponse:
    return visit.show("standings/standings.html", **selected_standings(visit))


def selected_standings(visit: Visit) -> dict[str, object]:
    """Returns the context for the group and the scores that the address asks for."""
    return standings_context(visit.tournament, selected(visit.request, visit.tournament))


def standings_context(tournament: Tournament, selection: Selection = OFFICIAL) -> dict[str, object]:
    group, net = selection.group, tournament.is_net(selection.net)
    rows, by_total = standings_of(tournament, group=group, net=net), "total" in tournament.measures
    announced = list(rounds.rounds_of(tournament, drafts=False))
    counted = [round_ for round_ in announced if not round_.is_cut]
    tied = any(row.tie for row in rows)
    return {
        "rows": rows,
        "selection": selection,
        "net": net,
        "team_table": None if group else SimpleLazyObject(lambda: team_table(tournament, net=net)),
        "counted": counted,
        "in_columns": len(counted) <= MAX_COLUMNS,
        "cuts": [round_ for round_ in announced if round_.is_cut],
        "card_cuts": card_cuts(tournament),
        "tie_order": [_(measure_named(each).name) for each in tournament.measures] if tied else [],
        "unranked": [p for p in unranked(tournament, rows) if not group or p.pk in group.players],
        "by_total": by_total,
        "unfair": by_total and len(rounds.sizes_used(tournament)) > 1,
        "in_play": rounds.games_of(tournament).exclude(status__in=Game.SETTLED).count(),
        "penalties": [
            each
            for each in entries.penalties_of(tournament)
            if not group or each.entry.player_id in group.players
        ],
    }


@sent_once
@tournament_page(Role.ORGANISER)
def penalties(visit: Visit) -> HttpResponse:
    form = bind(PenaltyForm, visit.request, tournament=visit.tournament)
    if form.is_valid():
        data = form.cleaned_data
        with refusals_into(form):
            entry = visit.tournament.entries.get(player=data["player"])
            services.add_penalty(entry, data["points"], data["reason"], by=visit.by)
            return visit.go("penalties")
    given = penalties_of(visit.tournament)
    return visit.show("standings/penalties.html", form=form, penalties=given)


@require_POST
@sent_once
@tournament_page(Role.ORGANISER)
def remove_penalty(visit: Visit, penalty: str) -> HttpResponse:
    found = get_object_or_404(penalties_of(visit.tournament), public_id=penalty)
    services.remove_penalty(found, by=visit.by)
    return visit.go("penalties")
