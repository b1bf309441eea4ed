"""Checks whether a hand's points, or a game's totals, could have come from play."""

from collections.abc import Sequence

from games.engine.errors import RuleError
from games.engine.house import name_in_sentence
from games.engine.rules import Rules
from games.engine.scoring import Stake, plain_hand_total, plain_total, stakes_in
from games.engine.sheet.reach import holds, seat_scores, table_sums
from games.engine.sheet.shape import check_points_shape, check_totals_shape
from salad_league.core.i18n import gettext as _


def check_points(rules: Rules, players: int, hand_number: int, points: Sequence[int]) -> None:
    check_points_shape(rules, players, hand_number, points)
    stakes = stakes_in(rules, players, hand_number)
    try:
        _check_sum(
            sum(points),
            plain_hand_total(rules, players, hand_number),
            table_sums(rules, players, (hand_number,)),
            _("The points add up to %(found)d; they should add up to %(plain)d."),
        )
        if len(stakes) == 1:
            _check_sweep(stakes[0], points)
        _check_seats(
            points,
            seat_scores(rules, players, (hand_number,)),
            _("%(who)s has %(points)d points, which nobody can score in this hand."),
        )
        if all(stake.sweep is None for stake in stakes):
            _check_dear_items(stakes, points)
    except RuleError as error:
        raise error.at(hand=hand_number) from None


def check_totals(rules: Rules, players: int, totals: Sequence[int]) -> None:
    check_totals_shape(players, totals)
    every_hand = tuple(range(1, len(rules.hands) + 1))
    _check_sum(
        sum(totals),
        plain_total(rules, players),
        table_sums(rules, players, every_hand),
        _("The totals add up to %(found)d; they should add up to %(plain)d."),
    )
    _check_seats(
        totals,
        seat_scores(rules, players, every_hand),
        _("%(who)s has a total of %(points)d, which nobody can score in this game."),
    )


def check_no_sweep(rules: Rules, players: int, totals: Sequence[int]) -> None:
    """Refuses totals that miss the sum of a game in which nobody swept."""
    check_totals_shape(players, totals)
    plain = plain_total(rules, players)
    message = _("The totals add up to %(found)d; they should add up to %(plain)d.")
    _check_sum(sum(totals), plain, 1 << plain, message)


def _check_sum(found: int, plain: int, sums: int, message: str) -> None:
    if holds(sums, found):
        return
    message %= {"found": found, "plain": plain}
    if sums.bit_count() > 1:
        message += " " + _("No sweep accounts for the difference.")
    raise RuleError("wrong_sum", message)


def _check_seats(row: Sequence[int], scores: int, message: str) -> None:
    for seat, points in enumerate(row):
        if not holds(scores, points):
            raise RuleError.of_seat("unreachable_score", message, {"points": points}, seat)


def _check_sweep(stake: Stake, points: Sequence[int]) -> None:
    """Checks that a hand of one category is either swept or shared out, and nothing in between."""
    if stake.sweep is None or sorted(points) == [0] + [stake.sweep] * (len(points) - 1):
        return
    facts = {
        "name": name_in_sentence(stake.category),
        "cost": stake.sweep,
        "plain": stake.plain_total,
    }
    if sum(points) != stake.plain_total or stake.plain_total in points:
        message = _(
            "Taking all the %(name)s is a sweep, which scores 0 and gives each other player "
            "%(cost)d. Otherwise the players share %(plain)d points."
        )
        raise RuleError("bad_sweep", message % facts)
    for seat, score in enumerate(points):
        if score % stake.value:
            message = _("%(who)s has %(points)d points, which nobody can score in this hand.")
            raise RuleError.of_seat("unreachable_score", message, {"points": score}, seat)


def _check_dear_items(stakes: Sequence[Stake], points: Sequence[int]) -> None:
    """Checks that somebody's score has room for each item, since its value cannot be split."""
    for value in sorted({stake.value for stake in stakes}, reverse=True):
        items = sum(stake.items for stake in stakes if stake.value >= value)
        room = sum(score // value for score in points)
        if room < items:
            message = _(
                "Items worth %(value)d or more: this hand has %(items)d, "
                "but these points have room for %(room)d."
            )
            facts = {"value": value, "items": items, "room": room}
            raise RuleError("does_not_fit", message % facts)
