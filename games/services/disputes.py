"""A dispute keeps what cannot go on the sheet, until someone decides."""

from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.engine.sheet.writing import writing_from_data
from games.models import Dispute, Game, GameEvent
from games.queries.sheets import is_for_desk, open_disputes, sheet_of
from games.services import results, scores
from games.services.log import Edit, check_not_live, earlier_event, log
from salad_league.core.errors import Conflict, Forbidden, Invalid
from salad_league.core.locking import lock
from salad_league.core.text import tidy
from salad_league.core.validation import validate

MOST_OPEN = 100  # for one game


@transaction.atomic
def object_to(game: Game, note: str, edit: Edit) -> Dispute:
    """The result stands, or goes on waiting, until the desk has looked."""
    if earlier := earlier_event(lock(game), edit):
        return game.disputes.get(public_id=earlier.data.get("dispute"))
    if game.club_id is None:
        raise Conflict("no_desk", _("A score pad has no desk. Change the hand instead."))
    if not tidy(note):
        raise Invalid("invalid", _("Say what is wrong, so that the desk can look."), field="note")
    return raise_dispute(game, Dispute.Kind.OBJECTION, edit, note=tidy(note))


def raise_dispute(game: Game, kind: Dispute.Kind, edit: Edit, **fields: Any) -> Dispute:
    """The same one is not opened twice. The caller holds the game's lock."""
    check_not_live(game)
    dispute = Dispute(game=game, kind=kind, player=edit.player, **fields)
    validate(dispute)
    standing = list(open_disputes(game))
    for other in standing:
        if all(getattr(other, name) == value for name, value in fields.items()):
            return other
    if len(standing) >= MOST_OPEN:
        raise Conflict("too_many_disputes", _("This game has too many disputes. See the desk."))
    dispute.save()
    facts = {"dispute": dispute.public_id, "hand": dispute.hand, "points": dispute.points}
    log(game, GameEvent.Kind.DISPUTED, replace(edit, reason=dispute.note), **facts)
    return dispute


@transaction.atomic
def settle(dispute: Dispute, edit: Edit, *, accept: bool) -> Dispute:
    """Take the other version, or keep what stands. Either way the log holds both."""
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
    dispute.status = status
    dispute.save(update_fields=["status"])
    log(game, GameEvent.Kind.SETTLED, edit, dispute=dispute.public_id, accepted=accept)
    edit = replace(edit, key="", version=game.version, seen=None)
    if accept and dispute.hand and dispute.writing:
        scores.record_hands(game, {dispute.hand: writing_from_data(dispute.writing)}, edit)
    elif accept and dispute.points:
        scores.record_totals(game, dispute.points, edit)
    results.release_result(game, edit)
    return dispute
