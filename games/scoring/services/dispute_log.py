"""Opens disputes, and closes those that need no decision. The caller holds the game's lock."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from games.engine.sheet.writing import writing_from_data
from games.models import Dispute, Game, GameEvent
from games.scoring.queries.sheets import RecordedHand, open_disputes
from games.scoring.services.log import Edit, check_not_live, log
from salad_league.core.errors import Conflict
from salad_league.core.validation import validate

MAX_OPEN = 100  # for one game


def raise_dispute(game: Game, kind: Dispute.Kind, edit: Edit, **fields: Any) -> Dispute:
    """Opens a dispute, unless the same one is already open."""
    check_not_live(game)
    dispute = Dispute(game=game, kind=kind, player=edit.player, **fields)
    validate(dispute)
    standing = list(open_disputes(game))
    if same := next((other for other in standing if _claim(other) == _claim(dispute)), None):
        if edit.key:  # or this request, sent again once it is settled, would open it anew
            _log(same, game, edit)
        return same
    if len(standing) >= MAX_OPEN:
        raise Conflict("too_many_disputes", _("This game has too many disputes. See the desk."))
    dispute.save()
    _log(dispute, game, edit)
    return dispute


def close_agreeing_with_hand(game: Game, number: int, hand: RecordedHand) -> None:
    """Closes the disputes over this hand that say what the sheet now says."""
    claims = open_disputes(game).filter(hand=number)
    _accept([d for d in claims if hand.agrees_with(writing_from_data(d.writing), d.points)])


def close_agreeing_with_totals(game: Game, totals: Sequence[int]) -> None:
    _accept([d for d in open_disputes(game).filter(hand=None) if d.points == list(totals)])


def withdraw(game: Game, sent: Sequence[GameEvent], edit: Edit) -> None:
    """Sets aside the disputes that these events raised, unless someone else sent the same."""
    ids = {event.data["dispute"] for event in sent if event.kind == GameEvent.Kind.DISPUTED}
    for dispute in open_disputes(game).filter(public_id__in=ids) if ids else ():
        raised = game.events.filter(kind=GameEvent.Kind.DISPUTED, data__dispute=dispute.public_id)
        if set(raised) <= set(sent):
            dispute.status = Dispute.Status.DISMISSED
            dispute.save(update_fields=["status"])
            facts = {"dispute": dispute.public_id, "accepted": False}
            log(game, GameEvent.Kind.SETTLED, replace(edit, key=""), **facts)


def check_disputes_seen(game: Game, edit: Edit) -> None:
    """Refuses a decision by someone whose page is older than a version that is in dispute."""
    if edit.version in (None, game.version):
        return
    since = game.events.filter(kind=GameEvent.Kind.DISPUTED, sequence__gt=edit.version)
    versions = [event.data["dispute"] for event in since if event.data["points"]]
    if open_disputes(game).filter(public_id__in=versions).exists():
        message = _("The table has sent another version since you opened this. Look at it first.")
        raise Conflict("stale", message, version=game.version)


def _accept(disputes: Sequence[Dispute]) -> None:
    if disputes:
        Dispute.objects.filter(pk__in=[d.pk for d in disputes]).update(
            status=Dispute.Status.ACCEPTED
        )


def _claim(dispute: Dispute) -> object:
    return dispute.hand, dispute.writing, dispute.points, dispute.note


def _log(dispute: Dispute, game: Game, edit: Edit) -> None:
    facts = {"dispute": dispute.public_id, "hand": dispute.hand, "points": dispute.points}
    log(game, GameEvent.Kind.DISPUTED, replace(edit, reason=dispute.note), **facts)
