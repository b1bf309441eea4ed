"""Settles disputes, which keep what cannot go on the sheet until someone decides.

Late hands are those that arrive after the totals were confirmed. They count only as a whole sheet.
"""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from games.common.queries import rules_of
from games.engine.errors import RuleError
from games.engine.sheet.writing import check_writing, writing_from_data
from games.models import Dispute, Game, GameEvent, Result
from games.scoring.queries.disputes import grouped
from games.scoring.queries.sheets import (
    RecordedHand,
    add_up,
    is_for_desk,
    open_disputes,
    overriding_totals,
    sheet_of,
)
from games.scoring.services import results, scores
from games.scoring.services.dispute_log import check_disputes_seen, raise_dispute
from games.scoring.services.log import Edit, check_version, earlier_event, log
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Forbidden, Invalid
from salad_league.core.text import tidy


def close_if_matching(game: Game) -> None:
    """Writes late hands if they complete the sheet and give the confirmed totals, which stay."""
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
    """Lists the other disputes that share this one's fate: late hands are one decision."""
    group = next(each for each in grouped(open_disputes(dispute.game)) if dispute in each)
    together = {*group, *_filling_gaps(dispute, accept=accept)} - {dispute}
    return sorted(together, key=lambda each: each.pk)


def _filling_gaps(dispute: Dispute, *, accept: bool) -> list[Dispute]:
    """Lists the late hands that complete the sheet with this one."""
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
    """Returns each hand's last late version."""
    return {d.hand: d for d in open_disputes(game).filter(kind=Dispute.Kind.LATE) if d.hand}


@transaction.atomic
def object_to(game: Game, note: str, edit: Edit) -> Dispute:
    """Records an objection. The result stands, or goes on waiting, until the desk has looked."""
    if earlier := earlier_event(lock(game), edit):
        return game.disputes.get(public_id=earlier.data.get("dispute"))
    if game.club_id is None:
        raise Conflict("no_desk", _("A score pad has no desk. Change the hand instead."))
    if not tidy(note):
        raise Invalid("invalid", _("Say what is wrong, so that the desk can look."), field="note")
    return raise_dispute(game, Dispute.Kind.OBJECTION, edit, note=tidy(note))


@transaction.atomic
def settle(dispute: Dispute, edit: Edit, *, accept: bool) -> Dispute:
    """Takes the other version, or keeps what stands. Either way the log holds both."""
    game = lock(dispute.game)
    dispute.refresh_from_db(fields=["status"])
    status = Dispute.Status.ACCEPTED if accept else Dispute.Status.DISMISSED
    if dispute.status == status:
        return dispute
    if dispute.status != Dispute.Status.OPEN:
        raise Conflict("already_settled", _("Someone has already settled this the other way."))
    if edit.at_table and is_for_desk(dispute, sheet_of(game)):
        raise Forbidden("desk_only", _("This one is for the desk to settle."))
    if accept and dispute.points is None:
        raise Invalid("nothing_to_accept", _("Correct the game, then set the objection aside."))
    _check_seen(dispute, edit)
    together = [dispute, *settled_with(dispute, accept=accept)]
    for each in together:
        each.status = status
        each.save(update_fields=["status"])
        log(game, GameEvent.Kind.SETTLED, edit, dispute=each.public_id, accepted=accept)
    edit = replace(edit, key="", version=game.version, seen=None)
    if accept and dispute.hand:
        hands = {each.hand: writing_from_data(each.writing) for each in together if each.hand}
        scores.record_hands(game, hands, edit)
    elif accept:
        scores.record_totals(game, dispute.points, edit)
    elif dispute.hand:
        close_if_matching(game)  # an earlier version of that hand may fit
    results.release_result(game, edit)
    return dispute


def _check_seen(dispute: Dispute, edit: Edit) -> None:
    """Refuses a choice between versions of which one has changed since it was shown."""
    game = dispute.game
    if edit.version in (None, game.version):
        return
    if dispute.kind == Dispute.Kind.LATE:
        check_disputes_seen(game, edit)
    since = game.events.filter(sequence__gt=edit.version)
    written = since.filter(kind=GameEvent.Kind.HAND, data__hand=dispute.hand)
    totalled = since.filter(kind__in=[GameEvent.Kind.SUBMITTED, GameEvent.Kind.RESULT])
    if dispute.points and (written if dispute.hand else totalled).exists():
        check_version(game, edit)
