from collections.abc import Sequence

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.common import queries as games
from games.common.views import find_game
from games.models import Ladder, OtherGame
from games.other_games.queries import games_with_results
from games.other_games.views import game_asked, game_in_view
from games.profiles.queries import Rivalry, record_of
from games.rating_systems.fitting import COIN
from games.rating_systems.skill import SETTLING_GAMES
from games.ratings import queries, services
from games.ratings.explanations import to_tenths
from games.ratings.forms import SystemForm
from games.templatetags.game_rows import game_query
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role
from salad_league.clubs.queries import groups_with_players
from salad_league.clubs.views.base import club_page, group_asked, show
from salad_league.clubs.views.page_cache import shared_page
from salad_league.core.web.forms import bind, refusals_as_messages, refusals_into
from salad_league.core.web.paging import page_of

LONG_LIST = 1000  # one page for any club, so that the filter finds everyone


def rival_bars(rivalries: Sequence[Rivalry]) -> list[tuple[Rivalry, int]]:
    """Adds to each rivalry the percentage of games in which the player was ahead. A tie is half."""
    return [(row, round(100 * (row.ahead + row.level / 2) / row.games)) for row in rivalries]


@club_page()
def rating_list(request: HttpRequest, access: Access, everyone: bool = False) -> HttpResponse:
    ladder = queries.ladder_of(access.club)
    version = (ladder.version, ladder.stale_on is None, ladder.description)
    return shared_page(request, access, version, lambda: _list(request, access, ladder, everyone))


def _list(request: HttpRequest, access: Access, ladder: Ladder, everyone: bool) -> HttpResponse:
    club, games = access.club, games_with_results(access.club)
    game, group = game_in_view(request, club, games), group_asked(request, club)
    page = page_of(
        request,
        queries.club_ratings(club, game, active_only=not everyone, group=group),
        size=LONG_LIST,
    )
    return show(
        request,
        access,
        "ratings/ratings.html",
        page=page,
        everyone=everyone,
        hidden=0
        if everyone
        else queries.club_ratings(club, game, group=group).count() - page.paginator.count,
        games=games,
        groups=groups_with_players(club),
        group=group,
        download_query=group and f"?group={group.public_id}&game={game.public_id if game else ''}",
        game=game,
        formula=(game or ladder).formula,
        settling=SETTLING_GAMES,
        catching_up=ladder.stale_on is not None,
    )


@club_page()
def rating_change(request: HttpRequest, access: Access, game: str, player: str) -> HttpResponse:
    found, who = find_game(access, game), get_object_or_404(access.club.players, public_id=player)
    catching_up = queries.catching_up(access.club)
    scores, changes = games.scores_of(found), queries.changes_in([found])
    if (own := next((score for score in scores if score.player == who), None)) is None:
        raise Http404
    change = changes.get((found.pk, who.pk))
    return show(
        request,
        access,
        "ratings/rating_change.html",
        game=found,
        player=who,
        own=own,
        change=change,
        parts=to_tenths(change) if change else [],
        rows=[(s, s.player and changes.get((found.pk, s.player.pk))) for s in scores],
        catching_up=catching_up,
    )


@club_page()
def opponents(request: HttpRequest, access: Access, player: str) -> HttpResponse:
    found = get_object_or_404(access.club.players, public_id=player)
    game = game_asked(request, access.club)
    rivals = rival_bars(record_of(found, game).rivalries)
    return show(request, access, "ratings/opponents.html", player=found, game=game, rivals=rivals)


@club_page(Role.ORGANISER)
def rating_system(request: HttpRequest, access: Access) -> HttpResponse:
    club, game = access.club, game_asked(request, access.club)
    ladder, preview = queries.settings_of(club, game), queries.previews_of(club, game).first()
    fit = preview.fit if preview else bool(game and game.fit_would_help)
    form = bind(SystemForm, request, shown=preview or ladder, fit=fit)
    if form.is_valid():
        with refusals_into(form):
            services.request_preview(club, form.formula(), game, fit=form.fit, by=access.user)
            return _back_to("rating-system", access, game)
    return show(
        request,
        access,
        "ratings/rating_system.html",
        form=form,
        game=game,
        ladder=ladder,
        preview=preview,
        rows=queries.restated(preview) if preview and preview.ready else [],
        coin=COIN,
    )


@require_POST
@club_page(Role.ORGANISER)
def settle_preview(request: HttpRequest, access: Access) -> HttpResponse:
    game = game_asked(request, access.club)
    if "discard" in request.POST:
        services.discard_preview(access.club)
    else:
        with refusals_as_messages(request):
            seen = request.POST.get("preview", "")
            ladder = services.apply_preview(access.club, seen, by=access.user)
            messages.success(request, _("Now in use: %(system)s.") % {"system": ladder.description})
            return _back_to("ratings", access, game)
    return _back_to("rating-system", access, game)


def _back_to(route: str, access: Access, game: OtherGame | None) -> HttpResponse:
    return redirect(reverse(route, args=[access.club.slug]) + game_query(game))


@require_POST
@club_page(Role.ORGANISER)
def set_rated(request: HttpRequest, access: Access, game: str) -> HttpResponse:
    found = find_game(access, game)
    with refusals_as_messages(request):
        services.set_game_rated(found, request.POST.get("rated") != "false", by=access.user)
    return redirect(found)
