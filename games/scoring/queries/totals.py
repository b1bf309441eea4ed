"""Checks a table's totals, whether they are of Canadian Salad, of an other game or imported."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.engine.errors import RuleError
from games.engine.scoring import plain_total
from games.engine.sheet import check_totals, check_totals_shape
from games.models import Game


def table_sum(game: Game, players: int) -> int | None:
    """Returns what the totals usually add up to, if that is known."""
    if game.other_game:
        return game.other_game.total
    return plain_total(game.rules, players) if game.rules else None


def check_shape(game: Game, players: int, totals: Sequence[int]) -> None:
    """Refuses what cannot be stored. Only Salad's rules keep a total from being negative."""
    check_totals_shape(players, totals, signed=game.rules is None)


def check_possible(game: Game, players: int, totals: Sequence[int]) -> None:
    """Refuses what the game cannot give, which the desk may overrule."""
    if game.rules:
        check_totals(game.rules, players, totals)
    elif (wanted := table_sum(game, players)) is not None and (found := sum(totals)) != wanted:
        message = (
            _("The totals add up to %(found)d, not %(wanted)d: that is %(gap)d too many.")
            if found > wanted
            else _("The totals add up to %(found)d, not %(wanted)d: that is %(gap)d too few.")
        )
        facts = {"found": found, "wanted": wanted, "gap": abs(found - wanted)}
        raise RuleError("wrong_sum", message % facts)
