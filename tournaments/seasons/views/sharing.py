"""Shares a season as a spreadsheet, a frame for the club's own website, or a night's summary."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import slugify
from django.views.decorators.clickjacking import xframe_options_exempt

from salad_league.clubs.models import Club
from salad_league.core.addresses import absolute_url
from salad_league.core.web.downloads import sheet_response
from tournaments.common.views import Visit, tournament_page
from tournaments.groups.selection import selected
from tournaments.models import Season, Tournament
from tournaments.seasons.queries.summary import summary_of
from tournaments.seasons.queries.table import (
    SeasonTable,
    division_tables,
    frozen_table,
    official_table,
)
from tournaments.seasons.views.base import SeasonVisit, season_page
from tournaments.spreadsheets.queries.downloads import season_sheet
from tournaments.standings.views import selected_standings


@season_page()
def download(visit: SeasonVisit, number: int | None = None, format: str = "csv") -> HttpResponse:
    if number is None:
        asked = selected(visit.request, visit.season)
        table = official_table(visit.season).select(asked.group, asked.net)
        return _as_file(asked.title(visit.season), table, format)
    revision = get_object_or_404(visit.season.revisions, number=number)
    return _as_file(visit.season.name, frozen_table(revision), format)


@xframe_options_exempt
@season_page()
def season_frame(visit: SeasonVisit) -> HttpResponse:
    _require_public(visit.access.club)
    return visit.show(
        "seasons/embed_season.html", **selected_table(visit, official_table(visit.season))
    )


@xframe_options_exempt
@tournament_page()
def standings_frame(visit: Visit) -> HttpResponse:
    _require_public(visit.access.club)
    return visit.show("seasons/embed_standings.html", **selected_standings(visit))


@tournament_page()
def summary(visit: Visit) -> HttpResponse:
    night, club = visit.tournament, visit.access.club
    context = {"summary": summary_of(night), "link": absolute_url(visit.request.path)}
    text = render_to_string("seasons/summary.txt", {"tournament": night, **context})
    frame = embedding(club, "standings-embed", night)
    return visit.show("seasons/summary.html", text=text.strip(), **context, **frame)


def selected_table(visit: SeasonVisit, official: SeasonTable) -> dict[str, object]:
    """Returns the context for the group and the scores that the address asks for."""
    asked = selected(visit.request, visit.season)
    table = official.select(asked.group, asked.net)
    return {
        "table": table,
        "official": official,
        "selection": asked,
        "net": table.net,
        "divisions": [] if asked.group else division_tables(visit.season, table),
    }


def embedding(club: Club, route: str, subject: Season | Tournament) -> dict[str, str]:
    """Returns the context for `seasons/_embedding.html`."""
    path = reverse(route, args=[club.slug, subject.public_id])
    tag = '<iframe src="{}" title="{}" width="100%" height="600" loading="lazy"></iframe>'
    return {"frame_path": path, "snippet": format_html(tag, absolute_url(path), subject)}


def _require_public(club: Club) -> None:
    # For members too: another site's frame would not carry their sign-in.
    if not club.is_public:
        raise Http404


def _as_file(title: str, table: SeasonTable, format: str) -> HttpResponse:
    name = slugify(title, allow_unicode=True) or "season"
    name += f"-revision-{table.revision.number}" if table.revision else ""
    return sheet_response(season_sheet(table), name, format)
