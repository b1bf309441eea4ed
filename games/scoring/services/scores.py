"""Writes on a game's sheet, and corrects it."""

from collections.abc import Callable, Mapping, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from games.common.queries import rules_of, standing_result
from games.engine.errors import RuleError
from games.engine.rules import Rules
from games.engine.sheet.writing import ByPoints, Writing, check_writing, score_writing
from games.models import Dispute, Game, GameEvent, OnlineGame, Result
from games.scoring.queries.sheets import (
    RecordedHand,
    add_up,
    before_ruling,
    overriding_totals,
    sheet_of,
    submission_of,
)
from games.scoring.queries.totals import check_possible, check_shape
from games.scoring.services import results
from games.scoring.services.dispute_log import (
    check_disputes_seen,
    close_agreeing_with_hand,
    close_agreeing_with_totals,
    raise_dispute,
)
from games.scoring.services.log import (
    Edit,
    check_author,
    check_not_live,
    check_version,
    earlier_event,
    log,
    naming_players,
)
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Forbidden

__all__ = ["Edit", "Sheet", "record_hands", "record_totals", "void_game", "write_hand"]

Sheet = dict[int, RecordedHand]


@transaction.atomic
def record_hands(game: Game, hands: Mapping[int, Writing | None], edit: Edit) -> Game:
    """Records all of these hands or none.

    None rubs a hand out, and a complete sheet gives the game its result. Rubbing out a revoke
    brings back the hand that it was written over, if there was one.
    """
    if earlier_event(lock(game), edit):
        return game
    check_not_live(game)
    return record_on(game, sheet_of(game), game.seats.count(), hands, edit)


def record_on(
    game: Game, sheet: Sheet, players: int, hands: Mapping[int, Writing | None], edit: Edit
) -> Game:
    """Records hands for a caller that holds the lock, has read the sheet, and has a new request."""
    rules = rules_of(game)
    with naming_players(game):
        changed = {
            number: _score(rules, players, number, writing, edit) if writing else None
            for number, writing in sorted(hands.items())
            if writing != (sheet[number].writing if number in sheet else None)
        }
    # With a reason, the desk can bring back a sheet that was voided or overridden by totals.
    if not changed and (edit.at_table or not edit.reason.strip()):
        return game
    _check_rewrites(game, sheet, changed, edit)
    check_author(game, edit, needs_reason=_reason_for_rulings(sheet, changed))
    for number in [n for n, hand in changed.items() if hand is None and sheet[n].is_ruling]:
        changed[number] = before_ruling(game, number)
    completes = sum(map(bool, (sheet | changed).values())) == len(rules.hands)
    if completes and not edit.at_table:
        check_disputes_seen(game, edit)
    overriding = overriding_totals(game, sheet) if completes else None
    for number, hand in changed.items():
        write_hand(game, sheet, number, hand, edit)
    if completes:
        if overriding and overriding.totals != add_up(sheet.values()):
            _displace(game, overriding, edit)
        _conclude(game, sheet, edit, changed=bool(changed))
    return game


@transaction.atomic
def record_totals(game: Game, totals: Sequence[int], edit: Edit) -> Game:
    """Records totals, which count in place of any hands."""
    if earlier_event(lock(game), edit):
        return game
    check_not_live(game)
    players = game.seats.count()
    with naming_players(game):
        check_shape(game, players, totals)
        overruled = _overruled(lambda: check_possible(game, players, totals), edit)
    check_version(game, edit)
    check_author(game, edit)
    close_agreeing_with_totals(game, totals)
    results.add_revision(game, totals, Result.Source.TOTALS, overruled, edit)
    return game


@transaction.atomic
def void_game(game: Game, edit: Edit) -> Game:
    """Voids a game, so that it counts for no rating. A new result brings it back."""
    if earlier_event(lock(game), edit) or game.status == Game.Status.VOID:
        return game
    check_version(game, edit)
    check_author(game, edit, needs_reason=_("Give a reason for declaring the game void."))
    results.withdraw_result(game, Game.Status.VOID)
    OnlineGame.objects.filter(game=game).update(due_at=None)
    log(game, GameEvent.Kind.VOID, edit)
    return game


def write_hand(
    game: Game, sheet: Sheet, number: int, hand: RecordedHand | None, edit: Edit
) -> None:
    """Writes one hand. The caller holds the lock, has checked the hand, and sees to the result."""
    if hand is None:
        del sheet[number]
        result = standing_result(game)
        is_sum = result is not None and result.source != Result.Source.TOTALS
        if game.status == Game.Status.SUBMITTED or is_sum:
            results.withdraw_result(game, Game.Status.PLAYING)
        log(game, GameEvent.Kind.CLEARED, edit, hand=number)
        return
    sheet[number] = hand
    facts = {"writing": hand.as_written, "points": hand.points, "overruled": hand.overruled}
    log(game, GameEvent.Kind.HAND, edit, hand=number, **facts)
    close_agreeing_with_hand(game, number, hand)


def _score(rules: Rules, players: int, number: int, writing: Writing, edit: Edit) -> RecordedHand:
    points = score_writing(rules, players, number, writing)
    overruled = _overruled(lambda: check_writing(rules, players, number, writing), edit)
    return RecordedHand(writing, points, overruled)


def _reason_for_rulings(sheet: Sheet, changed: Mapping[int, RecordedHand | None]) -> str:
    """Returns the words that ask why a ruling is made or undone, or nothing if none is."""
    if any(hand and hand.is_ruling for hand in changed.values()):
        return _("Give a reason for the ruling.")
    if any(sheet[number].is_ruling for number in changed if number in sheet):
        return _("Give a reason for taking back the ruling.")
    return ""


def _overruled(check: Callable[[], None], edit: Edit) -> bool:
    try:
        check()
    except RuleError:
        if not edit.overrule:
            raise
        return True
    return False


def _check_rewrites(
    game: Game, sheet: Sheet, changed: Mapping[int, RecordedHand | None], edit: Edit
) -> None:
    """Refuses to write over a hand that the author has not seen."""
    rewritten = [number for number in changed if number in sheet]
    if edit.seen is None:
        unseen = rewritten if edit.version != game.version else []
    else:
        unseen = [n for n in rewritten if edit.seen.get(n) != sheet[n].writing]
    if unseen:
        message = _("Hand %(hands)s has been recorded differently by someone else.")
        numbers = ", ".join(map(str, unseen))
        raise Conflict("stale", message % {"hands": numbers}, version=game.version)
    if edit.at_table and any(sheet[number].by_desk for number in rewritten):
        raise Forbidden("desk_only", _("The desk wrote that hand, so only the desk can change it."))
    lost = [n for n, hand in changed.items() if hand is None and not sheet[n].is_ruling]
    if game.status == Game.Status.CONFIRMED and lost:
        message = _("A confirmed game cannot lose a hand. Correct the hand, or void the game.")
        raise Conflict("settled", message)


def _displace(game: Game, totals: Result, edit: Edit) -> None:
    """Refuses, or opens a dispute, before the sheet replaces totals that differ from it."""
    if game.is_settled and not edit.replace_totals:
        message = _(
            "This game's totals (%(totals)s) were entered directly, and its hands add up to "
            "others. Correct the totals, or ask for the hands to replace them."
        )
        raise Conflict("totals_stand", message % {"totals": ", ".join(map(str, totals.totals))})
    sent = submission_of(game) if edit.at_table else None
    if sent and not (edit.player and edit.player == sent.player):
        sender = Edit(by=None, at_table=True, player=sent.player, device=sent.device)
        raise_dispute(game, Dispute.Kind.CONFLICT, sender, points=totals.totals)


def _conclude(game: Game, sheet: Sheet, edit: Edit, *, changed: bool) -> None:
    totals, standing = add_up(sheet.values()), standing_result(game)
    if changed or standing is None or standing.totals != totals:
        in_points = any(isinstance(hand.writing, ByPoints) for hand in sheet.values())
        source = Result.Source.POINTS if in_points else Result.Source.COUNTS
        overruled = any(hand.overruled for hand in sheet.values())
        close_agreeing_with_totals(game, totals)
        results.add_revision(game, totals, source, overruled, edit)
