"""Checks what a sheet needs to be scored and stored at all, which no organiser can waive."""

from collections.abc import Mapping, Sequence

from games.engine.errors import RuleError
from games.engine.rules import Rules, check_players
from games.engine.scoring import Counts
from salad_league.core.i18n import gettext as _
from salad_league.core.i18n import gettext_noop

# Above anything that playable rules allow, and low enough that totals fit a database integer.
MAX_COUNT = 999
MAX_POINTS = 999_999


def check_count_shape(rules: Rules, players: int, hand_number: int, counts: Counts) -> None:
    check_players(players)
    categories = rules.hand(hand_number).categories
    keys = [category.key for category in categories]
    if not isinstance(counts, Mapping) or set(counts) != set(keys):
        message = _("Hand %(hand)d needs counts of exactly these: %(keys)s.")
        facts = {"hand": hand_number, "keys": ", ".join(keys)}
        raise RuleError("wrong_categories", message % facts, hand=hand_number)
    for category in categories:
        row = counts[category.key]
        _check_row(row, players, MAX_COUNT, category.name, hand=hand_number, category=category.key)


def check_points_shape(rules: Rules, players: int, hand_number: int, points: Sequence[int]) -> None:
    check_players(players)
    rules.hand(hand_number)
    _check_row(points, players, MAX_POINTS, gettext_noop("Points"), hand=hand_number)


def check_totals_shape(players: int, totals: Sequence[int], *, signed: bool = False) -> None:
    check_players(players)
    _check_row(totals, players, MAX_POINTS, gettext_noop("Totals"), -MAX_POINTS if signed else 0)


def _check_row(
    row: object, players: int, most: int, name: str, least: int = 0, /, **place: str | int
) -> None:
    if not isinstance(row, list | tuple) or len(row) != players:
        message = _("%(name)s: give one number for each of the %(players)d players.")
        raise RuleError("wrong_length", message % {"name": _(name), "players": players}, **place)
    for seat, number in enumerate(row):
        if type(number) is not int or not least <= number <= most:
            message = _("%(name)s: %(who)s needs a whole number from %(least)d to %(most)d.")
            facts = {"name": _(name), "least": least, "most": most}
            raise RuleError.of_seat("bad_number", message, facts, seat, **place)
