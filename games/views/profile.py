"""The figures and charts of a player's page."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.queries import games, ratings
from games.queries.profile import HandCost, Moment, Rivalry, hand_costs, moments_of, record_of
from salad_league.clubs.models import Player
from salad_league.core.charts import Chart, Series, line_chart
from salad_league.core.paging import page_of

FEWEST_DAYS = 4  # with fewer, the chart has a point for each game
MOST_POINTS = 100
VOIDED = 5
RIVALS = 6  # on the player's page; all of them have a page of their own


def profile_of(request: HttpRequest, player: Player) -> dict[str, Any]:
    page = page_of(request, games.player_games(player), size=15)
    catching_up = ratings.catching_up(player.club)
    changes, rating = ratings.changes_in(page), ratings.rating_of(player)
    rows = []
    for game in page:
        scores = games.scores_of(game)
        own = next(score for score in scores if score.player == player)
        rows.append((game, own, len(scores), changes.get((game.pk, player.pk))))
    record, moments = record_of(player), moments_of(player)
    points, by_game = _thinned(moments)
    return {
        "rating": rating,
        "rank": rating and ratings.rank_of(rating),
        "catching_up": catching_up,
        "record": record,
        "best": max(moments, key=lambda moment: moment.rating, default=None),
        "chart": _chart(points, by_game) if len(points) > 1 else None,
        "points": points,
        "rivals": rival_bars(record.rivalries[:RIVALS]),
        "hands": _hand_bars(hand_costs(player)),
        "page": page,
        "rows": rows,
        "voided": games.voided_results(player)[:VOIDED],
    }


def rival_bars(rivalries: Sequence[Rivalry]) -> list[tuple[Rivalry, int]]:
    """Each with the percentage of their games in which the player was ahead. A tie is half."""
    return [(row, round(100 * (row.ahead + row.level / 2) / row.games)) for row in rivalries]


def _hand_bars(costs: Sequence[HandCost]) -> list[tuple[HandCost, int, int]]:
    """Each with where its bar starts and how long it is, in percent. The average is at 50."""
    longest = max((abs(cost.extra) for cost in costs), default=0) or 1
    lengths = [round(50 * cost.extra / longest) for cost in costs]
    return [(cost, 50 + min(n, 0), abs(n)) for cost, n in zip(costs, lengths, strict=True)]


def _thinned(moments: list[Moment]) -> tuple[list[Moment], bool]:
    """The last of each day, or of a longer spell if that is too many. True if it is every game."""
    spells: list[Callable[[Moment], Hashable]] = [
        lambda moment: moment.day,
        lambda moment: (moment.day.year, moment.day.month),
        lambda moment: (moment.day.year, (moment.day.month - 1) // 3),
    ]
    if len({moment.day for moment in moments}) < FEWEST_DAYS and len(moments) <= MOST_POINTS:
        return moments, True
    for spell in spells:
        points = list({spell(moment): moment for moment in moments}.values())
        if len(points) <= MOST_POINTS:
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
