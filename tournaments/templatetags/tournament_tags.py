"""Offers a few of the tournaments' queries to templates."""

from django import template

from games.models import Game
from tournaments.room.queries import table_names
from tournaments.rounds.queries.clock import clock_of
from tournaments.rounds.queries.progress import draw_keeps_failing
from tournaments.seasons.queries.seasons import best_nights_warning

register = template.Library()
register.filter(draw_keeps_failing)
register.simple_tag(best_nights_warning)
register.simple_tag(clock_of)


@register.filter
def table_name(game: Game) -> str:
    """Names a game's table, for its own pages, whose views know nothing of tournaments."""
    return table_names([game]).get(game.pk, "")
