"""When an online game's cards may be shown."""

from django.utils.translation import gettext as _

from games.engine.state import GameState
from games.models import Game, OnlineGame
from games.queries.online import state_of
from salad_league.core.errors import Conflict


def is_sealed(table: OnlineGame) -> bool:
    """Whether its deals are still in play, here or at another table."""
    if not table.game.is_settled:
        return True
    return table.deal_set.tables.filter(game__status=Game.Status.PLAYING).exists()


def open_state(table: OnlineGame) -> GameState:
    """The whole game, for a record, a replay or a review. Refused while it is sealed."""
    if not table.game.is_settled:
        raise Conflict("game_unfinished", _("The cards stay hidden until the game is over."))
    if is_sealed(table):
        message = _("The cards stay hidden until every table has played these deals.")
        raise Conflict("deals_in_play", message)
    return state_of(table)
