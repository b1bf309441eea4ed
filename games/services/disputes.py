"""A dispute keeps what cannot go on the sheet, until someone decides."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from games.engine.sheet.writing import writing_from_data
from games.models import Dispute, Game, GameEvent
from games.queries.sheets import is_for_desk, sheet_of
from games.services import late_hands, results, scores
from games.services.dispute_log import check_disputes_seen, raise_dispute
from games.services.log import Edit, check_version, earlier_event, log
from salad_league.core.errors import Conflict, Forbidden, Invalid
from salad_league.core.locking import lock
from salad_league.core.text import tidy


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
    _check_seen(dispute, edit)
    together = [dispute, *late_hands.settled_with(dispute, accept=accept)]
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
        late_hands.close_if_matching(game)  # an earlier version of that hand may fit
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
