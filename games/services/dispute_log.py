"""Opening a dispute, and closing one that needs no decision. The caller holds the game's lock."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from games.models import Dispute, Game, GameEvent
from games.queries.sheets import open_disputes
from games.services.log import Edit, check_not_live, log
from salad_league.core.errors import Conflict
from salad_league.core.validation import validate

MOST_OPEN = 100  # for one game


def raise_dispute(game: Game, kind: Dispute.Kind, edit: Edit, **fields: Any) -> Dispute:
    """The same one is not opened twice."""
    check_not_live(game)
    dispute = Dispute(game=game, kind=kind, player=edit.player, **fields)
    validate(dispute)
    standing = list(open_disputes(game))
    if same := next((other for other in standing if _claim(other) == _claim(dispute)), None):
        if edit.key:  # or this request, sent again once it is settled, would open it anew
            _log(same, game, edit)
        return same
    if len(standing) >= MOST_OPEN:
        raise Conflict("too_many_disputes", _("This game has too many disputes. See the desk."))
    dispute.save()
    _log(dispute, game, edit)
    return dispute


def close_agreeing(game: Game, hand: int | None, points: Sequence[int]) -> None:
    """This hand, or with no hand the result, now says what they say."""
    claims = game.disputes.filter(status=Dispute.Status.OPEN, hand=hand).values_list("pk", "points")
    if agreeing := [pk for pk, claimed in claims if claimed == list(points)]:
        game.disputes.filter(pk__in=agreeing).update(status=Dispute.Status.ACCEPTED)


def _claim(dispute: Dispute) -> object:
    return dispute.hand, dispute.writing, dispute.points, dispute.note


def _log(dispute: Dispute, game: Game, edit: Edit) -> None:
    facts = {"dispute": dispute.public_id, "hand": dispute.hand, "points": dispute.points}
    log(game, GameEvent.Kind.DISPUTED, replace(edit, reason=dispute.note), **facts)
