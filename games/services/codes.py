"""Opening a sheet by its code. The page and the API share one allowance of wrong guesses."""

from django.utils.translation import gettext as _

from games.models import Game
from games.queries.table import find_by_code, was_taken_back
from salad_league.core.errors import NotFound
from salad_league.core.limits import check_limit, count_against

WRONG_CODES_A_MINUTE = 300  # from one address, which a whole hall may share


def open_by_code(code: str, *, address: str) -> Game:
    guesses = f"codes:{address}"
    check_limit(guesses, limit=WRONG_CODES_A_MINUTE, seconds=60)
    if game := find_by_code(code):
        return game
    if was_taken_back(code):
        message = _("This round was taken back. The desk will announce the new seats.")
        raise NotFound("unknown_code", message, field="code", why="taken_back")
    count_against(guesses, limit=WRONG_CODES_A_MINUTE, seconds=60)
    message = _(
        "No table has that code. If it is typed right, the seating may have changed: ask the desk."
    )
    raise NotFound("unknown_code", message, field="code")
