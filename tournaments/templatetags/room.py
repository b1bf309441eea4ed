from django import template

from games.models import Game
from tournaments.room.queries import table_names

register = template.Library()


@register.filter
def table_name(game: Game) -> str:
    """Names a game's table, for its own pages, whose views know nothing of tournaments."""
    return table_names([game]).get(game.pk, "")
