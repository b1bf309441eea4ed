"""The pages of a club that involve its tournaments."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.queries.ratings import club_ratings
from games.queries.sheets import disputed_games
from salad_league.accounts.views import sent_once
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.views.base import club_page, show
from salad_league.core.forms import refusals_as_messages
from salad_league.core.paging import page_of
from tournaments.models import Tournament
from tournaments.queries.entries import club_tournaments
from tournaments.queries.seasons import coming_up, season_in_view
from tournaments.queries.seasons_records import club_records, past_champions
from tournaments.queries.seasons_table import official_table
from tournaments.services.roster import delete_player


@require_POST
@sent_once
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
    club, status = access.club, Tournament.Status
    current = coming_up(club)
    over = club_tournaments(club).filter(status__in=Tournament.OVER)
    past = over.exclude(pk__in=[night.pk for night in current])
    season = season_in_view(club)
    return show(
        request,
        access,
        "tournaments/club.html",
        current=current,
        past=page_of(request, past, size=10),
        latest=past.filter(status=status.FINISHED, is_season_final=False).first(),
        league=season,
        leaders=official_table(season).ranked[:5] if season else [],
        disputed=disputed_games(access.club.games.all())[:20] if access.is_organiser else [],
        now=timezone.now(),
        ratings=club_ratings(access.club, active_only=True)[:5],
    )


@club_page()
def records(request: HttpRequest, access: Access) -> HttpResponse:
    return show(
        request,
        access,
        "seasons/records.html",
        titles=past_champions(access.club),
        records=club_records(access.club),
    )
