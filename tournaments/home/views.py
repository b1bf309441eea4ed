"""Shows a player's own page: where to sit, and their games."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.common import queries as games
from games.ratings import queries as ratings
from games.ratings.queries import club_ratings
from games.scoring.queries.sheets import disputed_games, tablemate_may_confirm
from salad_league.accounts.views import dead_link
from salad_league.clubs.access import Access, LoginNeeded
from salad_league.clubs.queries import find_player_link
from salad_league.clubs.views.base import LINKS, club_page, show, visitor_access
from salad_league.core.web.paging import page_of
from tournaments.common.queries.entries import called_off, club_tournaments, current_entries
from tournaments.common.queries.rounds import whereabouts_of
from tournaments.common.queries.versions import player_versions
from tournaments.models import Tournament
from tournaments.seasons.queries.seasons import coming_up, season_in_view
from tournaments.seasons.queries.table import official_table


@never_cache
def open_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Opens a private link. The browser keeps it, so the club's other pages know the player."""
    if (link := find_player_link(secret)) is None:
        return dead_link(request)
    club, held = link.player.club, request.session.get(LINKS, {})
    if held.get(club.slug) != link.digest:
        request.session.cycle_key()
        request.session[LINKS] = held | {club.slug: link.digest}
    with timezone.override(club.zone):
        return _show(request, visitor_access(request, club))


@never_cache
@club_page()
def my_games(request: HttpRequest, access: Access) -> HttpResponse:
    if not access.player and not access.user:
        raise LoginNeeded
    return _show(request, access)


@require_POST
def forget_link(request: HttpRequest, slug: str) -> HttpResponse:
    if slug in (held := request.session.get(LINKS, {})):
        request.session[LINKS] = {club: key for club, key in held.items() if club != slug}
    return redirect("home")


def _show(request: HttpRequest, access: Access) -> HttpResponse:
    if (player := access.player) is None:
        return show(request, access, "home/own.html")
    version = player_versions([player.public_id])[player.public_id]
    if request.headers.get("HX-Request") and request.GET.get("seen") == version:
        return HttpResponse(status=204)
    entries, unsettled = current_entries(player), games.unsettled_games(player)[:6]
    return show(
        request,
        access,
        "home/own.html",
        version=version,
        player=player,
        rating=ratings.rating_of(player),
        called_off=called_off(player),
        entries=whereabouts_of(entries),
        playing=[
            (
                game,
                games.scores_of(game),
                games.standing_result(game),
                tablemate_may_confirm(game, player),
            )
            for game in unsettled
        ],
        played=[(game, games.scores_of(game)) for game in games.player_games(player)[:6]],
    )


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
        "home/club.html",
        current=current,
        past=page_of(request, past, size=10),
        latest=past.filter(status=status.FINISHED, is_season_final=False).first(),
        league=season,
        leaders=official_table(season).ranked[:5] if season else [],
        disputed=disputed_games(access.club.games.all())[:20] if access.is_organiser else [],
        now=timezone.now(),
        ratings=club_ratings(access.club, active_only=True)[:5],
    )
