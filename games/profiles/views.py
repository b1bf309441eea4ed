"""Shows the figures and charts of a player's page."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import date
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.common import queries as games
from games.other_games.views import game_in_view
from games.profiles.queries import (
    HandCost,
    Moment,
    games_played_by,
    hand_costs,
    moments_of,
    record_of,
)
from games.ratings import queries as ratings
from games.ratings.views import LONG_LIST, rival_bars
from salad_league.clubs.access import Access
from salad_league.clubs.forms import NewPlayerForm, PlayerForm
from salad_league.clubs.models import Player, Role
from salad_league.clubs.queries import by_name
from salad_league.clubs.services import links, players
from salad_league.clubs.views.base import club_page, show
from salad_league.core.web.charts import Chart, Series, line_chart
from salad_league.core.web.forms import bind, refusals_into
from salad_league.core.web.paging import page_of

MIN_DAYS = 4  # with fewer, the chart has a point for each game
MAX_POINTS = 100
VOIDED = 5
SHORT_LIST = 40
RIVALS = 6  # on the player's page; all of them have a page of their own


def profile_of(request: HttpRequest, player: Player) -> dict[str, Any]:
    played = games_played_by(player)
    shown = game_in_view(request, player.club, played)
    page = page_of(request, games.player_games(player).filter(other_game=shown), size=10)
    catching_up = ratings.catching_up(player.club)
    changes, rating = ratings.changes_in(page), ratings.rating_of(player, shown)
    rows = []
    for game in page:
        scores = games.scores_of(game)
        own = next(score for score in scores if score.player == player)
        rows.append((game, own, len(scores), changes.get((game.pk, player.pk))))
    record, moments = record_of(player, shown), moments_of(player, shown)
    points, by_game = _thinned(moments)
    return {
        "games": played,
        "shown": shown,
        "rating": rating,
        "rank": rating and ratings.rank_of(rating),
        "catching_up": catching_up,
        "record": record,
        "best": max(moments, key=lambda moment: moment.rating, default=None),
        "chart": _chart(points, by_game) if len(points) > 1 else None,
        "points": points,
        "rivals": rival_bars(record.rivalries[:RIVALS]),
        "hands": [] if shown else _hand_bars(hand_costs(player)),
        "page": page,
        "rows": rows,
        "voided": games.voided_results(player).filter(other_game=shown)[:VOIDED],
    }


def _hand_bars(costs: Sequence[HandCost]) -> list[tuple[HandCost, int, int]]:
    """Adds where each hand's bar starts and how long it is, in percent. The average is at 50."""
    longest = max((abs(cost.extra) for cost in costs), default=0) or 1
    lengths = [round(50 * cost.extra / longest) for cost in costs]
    return [(cost, 50 + min(n, 0), abs(n)) for cost, n in zip(costs, lengths, strict=True)]


def _thinned(moments: list[Moment]) -> tuple[list[Moment], bool]:
    """Keeps the last rating of each day, or of a longer spell. Adds True if that is every game."""
    spells: list[Callable[[Moment], Hashable]] = [
        lambda moment: moment.day,
        lambda moment: (moment.day.year, moment.day.month),
        lambda moment: (moment.day.year, (moment.day.month - 1) // 3),
    ]
    if len({moment.day for moment in moments}) < MIN_DAYS and len(moments) <= MAX_POINTS:
        return moments, True
    for spell in spells:
        points = list({spell(moment): moment for moment in moments}.values())
        if len(points) <= MAX_POINTS:
            break
    return points, False


def _chart(points: list[Moment], by_game: bool) -> Chart | None:
    labels: dict[float, str]
    if by_game:
        labels = {point.games: _("Game %(number)d") % {"number": point.games} for point in points}
    else:
        days = (points[-1].day - points[0].day).days
        # Translators: Django date formats for a chart's axis: days, months, years.
        form = _("j M") if days < 300 else _("M y") if days < 1500 else _("Y")
        labels = {point.day.toordinal(): date_format(point.day, form) for point in points}
    placed = list(zip(labels, points, strict=True))
    line = [(x, point.rating) for x, point in placed]
    band = [(x, point.low, point.high) for x, point in placed if point.uncertainty]
    return line_chart([Series(_("Rating"), line, band)], labels)


@club_page(Role.MEMBER)
def player_list(request: HttpRequest, access: Access) -> HttpResponse:
    if request.method == "POST":
        access.require(Role.DOOR)
    form = bind(NewPlayerForm, request, club=access.club)
    if form.is_valid():
        with refusals_into(form):
            player = players.add_player(access.club, by=access.user, **form.cleaned_data)
            messages.success(request, _("Added %(name)s.") % {"name": player})
            return redirect(f"{request.path}?added=1")
    page = page_of(
        request, by_name(access.club.players.prefetch_related("ratings")), size=LONG_LIST
    )
    lapsed = set() if "all" in request.GET else _all_but_the_latest(page)
    return show(request, access, "profiles/players.html", form=form, page=page, lapsed=lapsed)


def _all_but_the_latest(roster: Iterable[Player]) -> set[int]:
    """Picks the players whom a long roster shows only to a search."""

    def last_seen(player: Player) -> tuple[date, int]:
        return ratings.experience_of(player)[0], player.pk

    return {player.pk for player in sorted(roster, key=last_seen)[:-SHORT_LIST]}


@club_page()
def player_detail(request: HttpRequest, access: Access, player: str) -> HttpResponse:
    found = get_object_or_404(access.club.players, public_id=player)
    return show(request, access, "profiles/player.html", player=found, **profile_of(request, found))


@require_POST
@club_page(Role.ORGANISER)
def revoke_links(request: HttpRequest, access: Access, player: str) -> HttpResponse:
    found = get_object_or_404(access.club.players, public_id=player)
    links.revoke_links(found, by=access.user)
    messages.success(request, _("The private links of %(name)s no longer work.") % {"name": found})
    return redirect(found)


@club_page(Role.ORGANISER)
def edit_player(request: HttpRequest, access: Access, player: str) -> HttpResponse:
    found = get_object_or_404(access.club.players, public_id=player)
    form = bind(PlayerForm, request, initial={"name": found.name, "nickname": found.nickname})
    if form.is_valid():
        with refusals_into(form):
            return redirect(players.update_player(found, by=access.user, **form.cleaned_data))
    return show(request, access, "profiles/edit_player.html", form=form, player=found)
