"""Hands that arrive after totals were confirmed. They say something only as a whole sheet."""

from django.utils.translation import gettext as _

from games.engine.errors import RuleError
from games.engine.sheet.writing import check_writing, writing_from_data
from games.models import Dispute, Game, Result
from games.queries.disputes import grouped
from games.queries.games import rules_of
from games.queries.sheets import RecordedHand, add_up, open_disputes, overriding_totals, sheet_of
from games.services import scores
from games.services.log import Edit
from salad_league.core.errors import Conflict


def close_if_matching(game: Game) -> None:
    """Put them on the sheet if they complete it and give the totals. The result stays as it is."""
    sheet, rules = sheet_of(game), rules_of(game)
    if (result := _confirmed_totals(game, sheet)) is None:
        return
    late = {n: d for n, d in _latest(game).items() if not (n in sheet and sheet[n].by_desk)}
    hands = {n: RecordedHand(writing_from_data(d.writing), d.points) for n, d in late.items()}
    whole = sheet | hands
    if len(whole) < len(rules.hands) or add_up(whole.values()) != result.totals:
        return
    try:
        for number, hand in hands.items():
            check_writing(rules, len(result.totals), number, hand.writing)
    except RuleError:
        return
    for number, hand in sorted(hands.items()):
        sender = Edit(by=None, at_table=True, player=late[number].player)
        scores.write_hand(game, sheet, number, hand, sender)


def settled_with(dispute: Dispute, *, accept: bool) -> list[Dispute]:
    """The other disputes that share this one's fate: late hands are one decision."""
    group = next(each for each in grouped(open_disputes(dispute.game)) if dispute in each)
    together = {*group, *_filling_gaps(dispute, accept=accept)} - {dispute}
    return sorted(together, key=lambda each: each.pk)


def _filling_gaps(dispute: Dispute, *, accept: bool) -> list[Dispute]:
    """The late hands that complete the sheet with this one."""
    game, sheet = dispute.game, sheet_of(dispute.game)
    if not dispute.hand or _confirmed_totals(game, sheet) is None:
        return []
    numbers = range(1, len(rules_of(game).hands) + 1)
    gaps, late = [n for n in numbers if n not in sheet and n != dispute.hand], _latest(game)
    if missing := [number for number in gaps if number not in late]:
        if not accept:
            return []
        message = _(
            "The totals count until the sheet is complete, so taking this hand would change "
            "nothing. Type in the missing hands (%(hands)s), or correct the totals."
        )
        raise Conflict("sheet_incomplete", message % {"hands": ", ".join(map(str, missing))})
    rivals = open_disputes(game).filter(hand=dispute.hand).exclude(pk=dispute.pk)
    if not accept and (dispute.hand in sheet or rivals.exists()):
        return []  # the others still make a sheet without it
    return [late[number] for number in gaps]


def _confirmed_totals(game: Game, sheet: scores.Sheet) -> Result | None:
    return overriding_totals(game, sheet) if game.status == Game.Status.CONFIRMED else None


def _latest(game: Game) -> dict[int, Dispute]:
    """Each hand's last late version."""
    return {d.hand: d for d in open_disputes(game).filter(kind=Dispute.Kind.LATE) if d.hand}
