"""What an online game's last card makes of it: a result, an unrated one, or none."""

from collections import Counter

from django.utils.translation import gettext as _

from games.engine.state import GameState
from games.models import OnlineGame, Result
from games.services import results
from games.services.log import Edit
from games.services.scores import void_game
from salad_league.clubs.languages import club_language


def conclude(table: OnlineGame, state: GameState) -> None:
    """The caller holds the game's lock, and has written the last hand."""
    game = table.game
    if table.timed_out and not table.touched:
        with club_language(game.club):
            reason = _("Nobody played a card.")
        void_game(game, Edit(by=None, reason=reason))
        return
    if game.rated and _clock_played_most_of_a_seat(table, state):
        game.rated = False
        game.save(update_fields=["rated"])
    edit = Edit(by=None, at_table=True)
    results.add_revision(game, state.totals, Result.Source.COUNTS, False, edit)


def _clock_played_most_of_a_seat(table: OnlineGame, state: GameState) -> bool:
    leaders = [trick.leader for hand in state.hands for trick in hand.tricks]
    moves = (divmod(move, state.players) for move in table.timed_out)
    by_seat = Counter((leaders[trick] + place) % state.players for trick, place in moves)
    return any(2 * cards > len(leaders) for cards in by_seat.values())
