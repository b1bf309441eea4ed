"""In whose name someone changes a game. Pages and the API both ask here."""

from games.models import Game
from games.queries.games import seat_of
from games.services.log import Edit
from salad_league.clubs.access import Access
from salad_league.clubs.models import Role


def author(access: Access, game: Game) -> Edit:
    """An organiser acts as the desk, and a player only at their own table."""
    if not access.is_organiser and seat_of(game, access.player) is not None:
        return Edit(access.user, at_table=True, player=access.player)
    access.require(Role.ORGANISER)
    return Edit(access.user)
