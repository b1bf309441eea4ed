"""Decides when an online game's cards and hands may be shown, and to whom."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.common.queries import seat_of
from games.engine.state import GameState
from games.models import Game, OnlineGame, SeatKey
from games.online.queries.seats import holder_name, keys_held, seat_opened
from games.online.queries.state import state_of
from salad_league.clubs.access import Access
from salad_league.clubs.models import Player
from salad_league.core.errors import Conflict


def is_sealed(table: OnlineGame) -> bool:
    """Tells whether its deals are still in play, here or at another table."""
    if not table.game.is_settled:
        return True
    return table.deal_set.tables.filter(game__status=Game.Status.PLAYING).exists()


def sealed_duplicates() -> QuerySet[Game]:
    """Returns duplicate games whose scores would tell a slower table who held what."""
    in_play = OnlineGame.objects.filter(deal_set__shared=True, game__status=Game.Status.PLAYING)
    return Game.objects.filter(online__deal_set__in=in_play.values("deal_set"))


def hides_hands(game: Game, access: Access | None, browser: str = "") -> bool:
    """Tells whether to hide the hands.

    Only someone who can open one of the game's seats sees them, and not if another browser has that
    seat.
    """
    if not game.is_online or not sealed_duplicates().filter(pk=game.pk).exists():
        return False
    keys = keys_held(access.user, access.link) if access else []
    fitting = SeatKey.objects.filter(table__game=game, key__in=keys)
    return not any(
        holders.get(str(position)) in (None, holder_name(browser))
        for position, holders in fitting.values_list("position", "table__holders")
    )


def open_state(table: OnlineGame) -> GameState:
    """Returns the whole game for a record, replay or review, or refuses while it is sealed."""
    if not table.game.is_settled:
        raise Conflict("game_unfinished", _("The cards stay hidden until the game is over."))
    if is_sealed(table):
        message = _("The cards stay hidden until every table has played these deals.")
        raise Conflict("deals_in_play", message)
    return state_of(table)


def seat_held(table: OnlineGame, keys: Sequence[str], player: Player | None) -> int | None:
    """Finds the visitor's seat. Open cards need no key, since an archive brings none."""
    if (seat := seat_opened(table, keys)) is not None:
        return seat
    own = seat_of(table.game, player)
    return None if own is None or is_sealed(table) else own
