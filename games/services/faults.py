"""The engine knows seats only. People know each other by name."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.engine.errors import RuleError
from games.models import Game


@contextmanager
def naming_players(game: Game) -> Iterator[None]:
    try:
        yield
    except RuleError as fault:
        raise fault.naming([str(seat) for seat in game.seats.select_related("player")]) from None
