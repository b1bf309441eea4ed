"""Takes what arrives from a table. Whatever cannot go on the sheet is kept as a dispute."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from django.db import transaction
from django.utils.translation import gettext as _

from games.common.queries import rules_of, standing_result
from games.engine.sheet.writing import (
    ByCounts,
    ByPoints,
    check_writing,
    score_writing,
    writing_to_data,
)
from games.models import Dispute, Game, GameEvent, TakenBackGame
from games.scoring.queries.phone import find_by_code, was_taken_back
from games.scoring.queries.sheets import is_for_desk, sheet_of
from games.scoring.queries.totals import check_possible, check_shape
from games.scoring.services import disputes, results, scores
from games.scoring.services.dispute_log import raise_dispute, withdraw
from games.scoring.services.log import Edit, check_not_live, earlier_event, naming_players
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, NotFound
from salad_league.core.web.rate_limits import check_limit, count_against

WRONG_CODES_A_MINUTE = 300  # from one address, which a whole hall may share


class Outcome(StrEnum):
    STORED = "stored"
    CONFLICT = "conflict"  # for the table to settle
    TO_DESK = "to_desk"


@transaction.atomic
def send_hand(game: Game, number: int, writing: ByCounts | ByPoints, edit: Edit) -> Outcome:
    """Takes a hand. A sender with `seen` may be offline, so a clash is kept and not refused."""
    edit = replace(edit, at_table=True)
    if earlier := earlier_event(lock(game), edit):
        return _as_before(game, earlier)
    check_not_live(game)
    rules, players, sheet = rules_of(game), game.seats.count(), sheet_of(game)
    current = sheet.get(number)
    _check_same_seats(game, edit)
    with naming_players(game):
        points = score_writing(rules, players, number, writing)
    version = {"hand": number, "writing": writing_to_data(writing), "points": points}
    # A slip may have arrived although its sender never heard so. Its correction is no clash.
    slips = list(game.events.filter(request_key__in=edit.corrects))
    withdraw(game, slips, edit)
    if current and any(slip.data.get("writing") == current.as_written for slip in slips):
        edit = replace(edit, seen={number: current.writing})
    if current and current.agrees_with(writing, points):
        results.release_result(game, edit)
        return Outcome.STORED
    if game.is_settled and game.club_id:
        dispute = raise_dispute(game, Dispute.Kind.LATE, edit, **version)
        disputes.close_if_matching(game)
        dispute.refresh_from_db(fields=["status"])
        return _outcome(dispute)
    unseen = current and edit.seen is not None and edit.seen.get(number) != current.writing
    if unseen or (current and current.by_desk):
        with naming_players(game):
            check_writing(rules, players, number, writing)
        return _outcome(raise_dispute(game, Dispute.Kind.CONFLICT, edit, **version))
    scores.record_on(game, sheet, players, {number: writing}, edit)
    return Outcome.STORED


@transaction.atomic
def send_totals(game: Game, totals: Sequence[int], edit: Edit) -> Outcome:
    """Takes totals, which replace only a waiting result that was seen, never the desk's hands."""
    edit = replace(edit, at_table=True)
    if earlier := earlier_event(lock(game), edit):
        return _as_before(game, earlier)
    _check_same_players(game, edit)
    edit = _caught_up(game, edit)
    standing, players = standing_result(game), game.seats.count()
    if standing and standing.totals == list(totals):
        return Outcome.STORED
    with naming_players(game):
        check_shape(game, players, totals)
        if game.other_game:  # so that a slip is not sent to the desk as a late result
            check_possible(game, players, totals)
    if game.is_settled:
        return _outcome(raise_dispute(game, Dispute.Kind.LATE, edit, points=list(totals)))
    unseen = standing and edit.version != game.version
    if unseen or any(hand.by_desk for hand in sheet_of(game).values()):
        with naming_players(game):
            check_possible(game, players, totals)
        return _outcome(raise_dispute(game, Dispute.Kind.CONFLICT, edit, points=list(totals)))
    scores.record_totals(game, totals, edit)
    return Outcome.STORED


def _caught_up(game: Game, edit: Edit) -> Edit:
    """Brings an edit up to date if all that it has missed is the table agreeing on a day."""
    if edit.version is None or edit.version >= game.version:
        return edit
    missed = game.events.filter(sequence__gt=edit.version).exclude(kind=GameEvent.Kind.DATED)
    return edit if missed.exists() else replace(edit, version=game.version)


def _check_same_seats(game: Game, edit: Edit) -> None:
    """Refuses counts from before someone came or left, which would land on the wrong players."""
    if edit.version in (None, game.version):
        return
    since = game.events.filter(kind=GameEvent.Kind.RESEATED, sequence__gt=edit.version)
    sizes = {len(event.data["players"]) for event in since}
    if len(sizes) > 1:  # with one size, the counts themselves show whether they fit
        message = _("The seats have changed since this hand was entered.")
        raise Conflict("seats_changed", message, version=game.version)


def _check_same_players(game: Game, edit: Edit) -> None:
    """Refuses an other game's totals from before a change of seats. No check would catch them."""
    if game.other_game_id is None or edit.version is None:
        return
    if game.events.filter(kind=GameEvent.Kind.RESEATED, sequence__gt=edit.version).exists():
        message = _("The seats have changed. Check each total against its name, and send again.")
        raise Conflict("seats_changed", message, version=game.version)


def _as_before(game: Game, earlier: GameEvent) -> Outcome:
    if earlier.kind != GameEvent.Kind.DISPUTED:
        return Outcome.STORED
    return _outcome(game.disputes.get(public_id=earlier.data["dispute"]))


def _outcome(dispute: Dispute) -> Outcome:
    if dispute.status == Dispute.Status.ACCEPTED:
        return Outcome.STORED
    return Outcome.TO_DESK if is_for_desk(dispute, sheet_of(dispute.game)) else Outcome.CONFLICT


def open_by_code(code: str, *, address: str) -> Game:
    """Finds a game by its code. The page and the API share one allowance of wrong guesses."""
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


def remember_taken_back(games: Sequence[Game]) -> None:
    """Remembers games for the phones that still show them, in the transaction that deletes them."""
    TakenBackGame.objects.bulk_create(
        TakenBackGame(
            club_id=game.club_id,
            game_key=game.public_id,
            code=game.code,
            tournament_key=game.tournament_key,
        )
        for game in games
        if game.club_id and game.tournament_key
    )
