"""Shows the pages that people arrive at: the site's home, a club's page and a player's own."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.common import queries as games
from games.ratings import queries as ratings
from games.scoring.queries.sheets import disputed_games, tablemate_may_confirm
from salad_league.accounts.queries import user_of
from salad_league.accounts.views import dead_link
from salad_league.clubs.access import Access, LoginNeeded
from salad_league.clubs.models import Club
from salad_league.clubs.queries import clubs_of, find_player_link, may_create_club
from salad_league.clubs.views.base import LINKS, club_page, show, visitor_access
from salad_league.clubs.views.clubs import find_club
from salad_league.core.web.paging import page_of
from tournaments.awards.queries import latest_year
from tournaments.common.queries.entries import called_off, club_tournaments
from tournaments.common.queries.versions import player_versions
from tournaments.home.queries import agenda_of, busiest, only_club
from tournaments.models import Tournament
from tournaments.seasons.queries.seasons import season_in_view
from tournaments.seasons.queries.table import official_table
from tournaments.setup import demo
from tournaments.standings.queries import standings_of


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    """Shows a member their own nights, and a stranger the site's one club or a way to find one."""
    user = user_of(request)
    mine = [*(clubs_of(user) if user else ()), *_clubs_by_link(request)]
    if not mine and (club := only_club(ignoring=demo.SLUG)) and club.is_public:
        return club_home(request, slug=club.slug)
    if not mine:
        return find_club(request)
    clubs = list(dict.fromkeys(mine))
    context = {
        "agendas": [agenda_of(visitor_access(request, club)) for club in busiest(clubs)],
        "clubs": clubs,
        "may_create": user and may_create_club(user),
    }
    return render(request, "home/home.html", context)


def _clubs_by_link(request: HttpRequest) -> QuerySet[Club]:
    return Club.objects.filter(players__links__digest__in=request.session.get(LINKS, {}).values())


@club_page()
def club_home(request: HttpRequest, access: Access) -> HttpResponse:
    club, agenda = access.club, agenda_of(access)
    shown = [night.tournament.pk for night in (*agenda.first, *agenda.later)]
    past = club_tournaments(club).filter(status__in=Tournament.OVER).exclude(pk__in=shown)
    finished = past.filter(status=Tournament.Status.FINISHED)
    latest, season = finished.first(), season_in_view(club)
    return show(
        request,
        access,
        "home/club.html",
        agenda=agenda,
        past=page_of(request, past, size=10),
        latest=latest,
        winners=standings_of(latest, down_to=3)[:5] if latest else [],
        to_copy=finished.filter(is_season_final=False).first() if access.is_organiser else None,
        league=season,
        leaders=official_table(season).ranked[:5] if season else [],
        disputed=disputed_games(club.games.all())[:20] if access.is_organiser else [],
    )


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
    playing = [
        (
            game,
            games.scores_of(game),
            games.standing_result(game),
            tablemate_may_confirm(game, player),
        )
        for game in games.unsettled_games(player)[:6]
    ]
    # The night's card already leads to a game with no result, so its scores can come later.
    at_table = [row for row in playing if row[0].tournament_key and not row[2]]
    return show(
        request,
        access,
        "home/own.html",
        version=version,
        player=player,
        rating=ratings.rating_of(player),
        agenda=agenda_of(access),
        called_off=called_off(player),
        year=latest_year(player),
        urgent=[row for row in playing if row not in at_table],
        at_table=at_table,
        played=[(game, games.scores_of(game)) for game in games.player_games(player)[:3]],
    )
