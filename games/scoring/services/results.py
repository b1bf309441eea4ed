"""Adds, confirms and supersedes the revisions of a result."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from games.common.queries import seat_of
from games.models import Game, GameEvent, Result
from games.ratings import services as ratings
from games.scoring.queries.sheets import open_disputes, tablemate_may_confirm
from games.scoring.services.days import date_result
from games.scoring.services.log import Edit, earlier_event, log
from salad_league.clubs.models import Club
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Forbidden


@transaction.atomic
def confirm_result(game: Game, edit: Edit, *, revision: int | None = None) -> Game:
    """Makes the result that a table sent in count. `revision` names the one that was seen."""
    if earlier_event(lock(game), edit):
        return game
    result = game.results.exclude(status=Result.Status.SUPERSEDED).first()
    if result is None:
        raise Conflict("no_result", _("This game has no result to confirm."))
    if revision not in (None, result.revision):
        raise Conflict(
            "stale", _("The result has changed. Look at it again."), version=game.version
        )
    if result.status == Result.Status.CONFIRMED:
        return game
    if edit.at_table:
        _check_tablemate(game, edit)
    if open_disputes(game).exists():
        raise Conflict("disputed", _("This game has a dispute. Settle that first."))
    _confirm(game, result, edit)
    return game


def confirm_from_seat(game: Game, edit: Edit, *, seat: int, revision: int | None) -> Game:
    """Confirms from the table, as whoever sits in `seat` unless the sender is known."""
    if edit.player is None and (named := game.seats.filter(position=seat).first()):
        edit = replace(edit, player=named.player, claimed=True)
    return confirm_result(game, edit, revision=revision)


def add_revision(
    game: Game, totals: Sequence[int], source: Result.Source, overruled: bool, edit: Edit
) -> None:
    """Adds a result: the desk's counts at once, a table's may wait. The caller holds the lock."""
    date_result(game, edit)
    result = game.results.create(
        revision=1 + game.results.update(status=Result.Status.SUPERSEDED),
        status=Result.Status.SUBMITTED,
        totals=list(totals),
        source=source,
        overruled=overruled,
        reason=edit.reason.strip(),
        entered_by=edit.by,
    )
    if edit.at_table and not _counts_unconfirmed(game):
        game.status = Game.Status.SUBMITTED
        log(game, GameEvent.Kind.SUBMITTED, edit, revision=result.revision, totals=result.totals)
    else:
        _confirm(game, result, edit)


def release_result(game: Game, edit: Edit) -> None:
    """Confirms a result that was waiting only for a dispute to end."""
    if game.status == Game.Status.SUBMITTED and _counts_unconfirmed(game):
        _confirm(game, game.results.get(status=Result.Status.SUBMITTED), edit)


def withdraw_result(game: Game, status: Game.Status) -> None:
    """Withdraws the game's result. The caller logs why."""
    game.results.update(status=Result.Status.SUPERSEDED)
    game.status = status
    rate_again(game)


def rate_again(game: Game) -> None:
    if game.club and game.number and game.rated:
        ratings.mark_stale_from(game.club, game.position)


def _counts_unconfirmed(game: Game) -> bool:
    needs_nobody = game.club is None or game.club.confirmation == Club.Confirmation.NOBODY
    return (needs_nobody or game.is_online) and not open_disputes(game).exists()


def _check_tablemate(game: Game, edit: Edit) -> None:
    if not game.club or game.club.confirmation != Club.Confirmation.TABLEMATE:
        raise Forbidden("desk_only", _("In this club the desk confirms results."))
    seated = seat_of(game, edit.player) is not None
    if not seated or not tablemate_may_confirm(game, edit.player, edit.device):
        message = _("Another player at the table confirms this, on their own phone.")
        raise Forbidden("own_result", message)


def _confirm(game: Game, result: Result, edit: Edit) -> None:
    result.status = Result.Status.CONFIRMED
    result.save(update_fields=["status"])
    game.status = Game.Status.CONFIRMED
    if game.club and not game.number:
        ratings.give_number(game.club, game)
    facts = {"revision": result.revision, "totals": result.totals, "overruled": result.overruled}
    log(game, GameEvent.Kind.RESULT, edit, **facts)
    rate_again(game)
