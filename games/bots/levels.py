"""Names the levels of bot. Each is given a seat's view, and so cannot see a hidden card."""

from random import Random

from games.bots.heuristics import heuristic_for
from games.bots.position import position_of
from games.bots.search import best_place
from games.bots.sweeps import block_sweep
from games.engine.cards import Card
from games.engine.errors import RuleError
from games.engine.view import SeatView
from salad_league.core.i18n import gettext as _

LEVELS = ("random", "medium", "strong")


def check_level(level: str) -> None:
    if level not in LEVELS:
        message = _("There is no bot called “%(level)s”. The bots are: %(levels)s.")
        raise RuleError("unknown_bot", message % {"level": level, "levels": ", ".join(LEVELS)})


def choose_card(level: str, view: SeatView, random: Random) -> Card:
    """Chooses a legal card. The same view and the same state of `random` give the same card."""
    check_level(level)
    if not view.legal:
        raise RuleError("not_your_turn", _("It is another player's turn."))
    if len(view.legal) == 1:
        return view.legal[0]
    if level == "random":
        return random.choice(view.legal)
    position = position_of(view)
    if (block := block_sweep(position)) is not None:
        return position.layout.cards[block]
    if level == "medium":
        return position.layout.cards[heuristic_for(position.layout).choose(position)]
    return position.layout.cards[best_place(position, random)]
