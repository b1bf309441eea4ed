"""Shows what everyone sees of a season: its table, its race and its revisions."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.other_games.queries import games_with_results
from games.other_games.views import game_in_view
from salad_league.clubs.access import Access
from salad_league.clubs.models import Player
from salad_league.clubs.views.base import club_page, show
from salad_league.core.web.charts import Series, line_chart
from tournaments.groups.selection import selected
from tournaments.models import Tournament
from tournaments.seasons.queries.records import club_records, past_champions
from tournaments.seasons.queries.seasons import club_seasons, fixtures_of
from tournaments.seasons.queries.table import (
    SeasonTable,
    changes_between,
    division_tables,
    frozen_table,
    live_table,
    official_table,
)
from tournaments.seasons.views.base import SeasonVisit, season_page
from tournaments.seasons.views.sharing import embedding, selected_table

RUNNERS = 5  # more lines than this cannot be told apart on a phone


@club_page()
def season_list(request: HttpRequest, access: Access) -> HttpResponse:
    return show(request, access, "seasons/list.html", seasons=club_seasons(access.club))


@season_page()
def table_page(visit: SeasonVisit) -> HttpResponse:
    season, fixtures = visit.season, fixtures_of(visit.season)
    table = official_table(season, fixtures)
    running = [each.night for each in fixtures if each.night.status == Tournament.Status.RUNNING]
    return visit.show(
        "seasons/table.html",
        **selected_table(visit, table),
        is_outdated=table.revision and not table.agrees_with(live_table(season, fixtures)),
        revisions=season.revisions.defer("scoring", "nights"),
        running=[night for night in running if not night.is_season_final],
        had_final=any(each.night.is_season_final and each.winners for each in fixtures),
        short=[each.night for each in fixtures if each.is_short],
        **embedding(visit.access.club, "season-embed", season),
    )


@season_page()
def revision_page(visit: SeasonVisit, number: int) -> HttpResponse:
    revisions = visit.season.revisions
    table = frozen_table(get_object_or_404(revisions, number=number))
    earlier = revisions.filter(number=number - 1).first()
    return visit.show(
        "seasons/revision.html",
        table=table,
        divisions=division_tables(visit.season, table),
        changes=changes_between(frozen_table(earlier), table) if earlier else [],
        is_current=visit.season.is_closed and number == revisions.count(),
        revisions=revisions.defer("scoring", "nights"),
    )


@season_page()
def race_page(visit: SeasonVisit) -> HttpResponse:
    asked = selected(visit.request, visit.season)
    table = official_table(visit.season).select(asked.group, asked.net)
    return visit.show(
        "seasons/race.html", table=table, selection=asked, **_race(table, visit.access.player)
    )


def _race(table: SeasonTable, visitor: Player | None) -> dict[str, object]:
    """Charts the leaders, and the visitor wherever they stand."""
    rows = [row for at, row in enumerate(table.rows) if at < RUNNERS or row.player == visitor]
    scores = [row.race for row in rows]
    series = [
        Series(str(row.player), [(at, float(y)) for at, y in enumerate(line) if y is not None])
        for row, line in zip(rows, scores, strict=True)
    ]
    days = {float(at): date_format(night.day, _("M j")) for at, night in enumerate(table.nights)}
    return {
        "chart": line_chart(
            series, days, inverted=table.by_average and not table.direction.high_wins
        ),
        "runners": rows,
    }


@club_page()
def records(request: HttpRequest, access: Access) -> HttpResponse:
    games = games_with_results(access.club)
    game = game_in_view(request, access.club, games)
    return show(
        request,
        access,
        "seasons/records.html",
        titles=past_champions(access.club),
        games=games,
        game=game,
        records=club_records(access.club, game),
    )
