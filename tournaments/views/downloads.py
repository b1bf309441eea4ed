"""Spreadsheets to take away. The address's ending gives the format."""

from django.http import HttpRequest, HttpResponse

from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import club_page
from salad_league.core.downloads import sheet_response
from salad_league.core.tables.writing import Sheet
from tournaments.exchange import downloads
from tournaments.views.base import Visit, tournament_page


@club_page(Role.ORGANISER)
def roster(request: HttpRequest, access: Access, format: str) -> HttpResponse:
    return _file(access.club.slug, downloads.roster_sheet(access.club), format)


@club_page(Role.ORGANISER)
def club_results(request: HttpRequest, access: Access, format: str) -> HttpResponse:
    return _file(access.club.slug, downloads.club_results_sheet(access.club), format)


@club_page()
def ratings(request: HttpRequest, access: Access, format: str) -> HttpResponse:
    return _file(access.club.slug, downloads.ratings_sheet(access.club), format)


@tournament_page()
def seating(visit: Visit, format: str) -> HttpResponse:
    return _file(visit.tournament.name, downloads.seating_sheet(visit.tournament), format)


@tournament_page()
def results(visit: Visit, format: str) -> HttpResponse:
    return _file(visit.tournament.name, downloads.results_sheet(visit.tournament), format)


@tournament_page()
def standings(visit: Visit, format: str) -> HttpResponse:
    return _file(visit.tournament.name, downloads.standings_sheet(visit.tournament), format)


def _file(whose: str, sheet: Sheet, format: str) -> HttpResponse:
    return sheet_response(sheet, f"{whose} {sheet.title}", format)
