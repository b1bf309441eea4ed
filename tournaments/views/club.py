"""The pages of a club that involve its tournaments."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.queries.ratings import club_ratings
from games.queries.sheets import disputed_games
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import club_page, show
from salad_league.core.forms import refusals_as_messages
from salad_league.core.paging import page_of
from tournaments.models import Tournament
from tournaments.queries.entries import club_tournaments
from tournaments.services.roster import delete_player


@require_POST
@club_page(Role.ORGANISER)
def remove_player(request: HttpRequest, access: Access, player: str) -> HttpResponse:
    found = get_object_or_404(access.club.players, public_id=player)
    with refusals_as_messages(request):
        delete_player(found, by=access.user)
        messages.success(request, _("Deleted %(name)s.") % {"name": found})
        return redirect("players", access.club.slug)
    return redirect("player", access.club.slug, player)


@club_page()
def club_home(request: HttpRequest, access: Access) -> HttpResponse:
    tournaments, finished = club_tournaments(access.club), Tournament.Status.FINISHED
    return show(
        request,
        access,
        "tournaments/club.html",
        current=tournaments.exclude(status=finished).order_by("-status", "starts_at"),
        past=page_of(request, tournaments.filter(status=finished), size=10),
        disputed=disputed_games(access.club.games.all())[:20] if access.is_organiser else [],
        ratings=club_ratings(access.club)[:5],
    )
