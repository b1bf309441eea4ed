"""A club's front page. It is here because it shows tournaments as well as ratings."""

from django.http import HttpRequest, HttpResponse

from games.queries.ratings import club_ratings
from salad_league.clubs.access import Access
from salad_league.clubs.views.base import club_page, show
from salad_league.core.paging import page_of
from tournaments.models import Tournament
from tournaments.queries.entries import club_tournaments


@club_page()
def club_home(request: HttpRequest, access: Access) -> HttpResponse:
    tournaments, finished = club_tournaments(access.club), Tournament.Status.FINISHED
    return show(
        request,
        access,
        "tournaments/club.html",
        current=tournaments.exclude(status=finished).order_by("-status", "starts_at"),
        past=page_of(request, tournaments.filter(status=finished), size=10),
        ratings=club_ratings(access.club)[:5],
    )
