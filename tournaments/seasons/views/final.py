"""Shows a season's final: who is in it, who is next, and the cards that were cut."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from salad_league.accounts.views import sent_once
from salad_league.clubs.models import Role
from salad_league.clubs.queries import players_by_id
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into
from tournaments.common.queries.entries import shows_names
from tournaments.models import Tournament
from tournaments.seasons.forms import CardsForm, FinalForm
from tournaments.seasons.queries.final import follows_table, seeds_of
from tournaments.seasons.queries.seasons import final_of, league_nights
from tournaments.seasons.queries.table import live_table
from tournaments.seasons.services import final as final_services
from tournaments.seasons.services.scheduling import next_start
from tournaments.seasons.views.base import SeasonVisit, season_page
from tournaments.standings.queries import standings_of


@season_page()
def final_page(visit: SeasonVisit) -> HttpResponse:
    if (final := final_of(visit.season)) is None:
        return visit.show("seasons/final.html")
    if not shows_names(final, visit.access):
        return visit.show("seasons/final.html", final=final, hides_names=True)
    table = live_table(visit.season)
    seeds, to_come = seeds_of(final, table), final.status == Tournament.Status.OPEN
    last = max((at for at, seed in enumerate(seeds, 1) if seed.plays), default=0)
    return visit.show(
        "seasons/final.html",
        final=final,
        qualifiers=seeds[:last],
        reserves=seeds[last:] if to_come else [],
        any_cards=any(seed.card for seed in seeds),
        may_change=to_come and visit.access.is_organiser,
        is_stale=to_come and not follows_table(final, table, seeds),
        results=standings_of(final),
    )


@sent_once
@season_page(Role.ORGANISER)
def create(visit: SeasonVisit) -> HttpResponse:
    last = league_nights(visit.season).last()
    form = bind(FinalForm, visit.request, initial={"starts_at": last and next_start(last)})
    if form.is_valid():
        with refusals_into(form):
            final_services.create_final(visit.season, by=visit.by, **form.cleaned_data)
            return visit.go("season-final")
    return visit.show("seasons/new_final.html", form=form)


@require_POST
@season_page(Role.ORGANISER)
def seed(visit: SeasonVisit) -> HttpResponse:
    with refusals_as_messages(visit.request):
        final_services.seed_final(visit.season, by=visit.by)
    return visit.go("season-final")


@require_POST
@season_page(Role.ORGANISER)
def mark_away(visit: SeasonVisit) -> HttpResponse:
    posted = visit.request.POST
    with refusals_as_messages(visit.request):
        [player] = players_by_id(visit.access.club, [posted.get("away") or posted.get("back", "")])
        final_services.mark_away(visit.season, player, away="away" in posted, by=visit.by)
    return visit.go("season-final")


@season_page(Role.ORGANISER)
def record_cards(visit: SeasonVisit) -> HttpResponse:
    final = final_of(visit.season)
    seeds = seeds_of(final, live_table(visit.season)) if final else []
    form = bind(CardsForm, visit.request, seeds=seeds)
    if form.is_valid():
        with refusals_into(form):
            final_services.record_cards(visit.season, form.cards(), by=visit.by)
            return visit.go("season-final")
    return visit.show("seasons/cards.html", form=form)
