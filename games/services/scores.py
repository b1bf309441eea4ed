"""Writing on a game's sheet, confirming its result and correcting it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from games.engine.errors import RuleError
from games.engine.rules import Rules
from games.engine.scoring import Counts, score_counts
from games.engine.sheet import check_count_shape, check_counts, check_totals, check_totals_shape
from games.models import Game, GameEvent, Result
from games.models.sheet import REASON_LENGTH
from games.queries.games import RecordedHand, add_up, sheet_of
from games.services import ratings
from salad_league.accounts.models import User
from salad_league.clubs.services import audit
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.locking import lock


@dataclass(frozen=True)
class Edit:
    """Who writes on a sheet, why, and what they had seen of it."""

    by: User | None
    reason: str = ""
    version: int | None = None
    overrule: bool = False  # accept what the deck's checks refuse
    key: str = ""  # names the request, so that sending it again changes nothing


@transaction.atomic
def record_hands(game: Game, hands: Mapping[int, Counts], edit: Edit) -> Game:
    """All of them or none. The hand that completes the sheet confirms the result."""
    if _already_done(lock(game), edit):
        return game
    if (rules := game.rules) is None:
        raise Conflict("no_rules", _("An imported game has totals only."))
    sheet, players = sheet_of(game), game.seats.count()
    changed = {
        number: _score(rules, players, number, counts, edit)
        for number, counts in sorted(hands.items())
        if number not in sheet or sheet[number].counts != _as_lists(counts)
    }
    if not changed:
        return game
    if (rewritten := sorted(changed.keys() & sheet.keys())) and edit.version != game.version:
        message = _("Hand %(hands)s has been recorded with other counts. Look at them first.")
        numbers = ", ".join(map(str, rewritten))
        raise Conflict("stale", message % {"hands": numbers}, version=game.version)
    _check_reason(game, edit)
    for number, hand in changed.items():
        _log(game, GameEvent.Kind.HAND, edit, hand=number, **vars(hand))
    audit.record(game.club, edit.by, "game.hands_recorded", game, hands=list(changed))
    sheet |= changed
    if len(sheet) == len(rules.hands):
        overruled = any(hand.overruled for hand in sheet.values())
        _confirm(game, add_up(sheet.values()), Result.Source.COUNTS, overruled, edit)
    return game


@transaction.atomic
def record_totals(game: Game, totals: Sequence[int], edit: Edit) -> Game:
    if _already_done(lock(game), edit):
        return game
    rules, players = game.rules, game.seats.count()
    if rules:
        check_totals_shape(players, totals)
    else:
        _check_imported_totals(players, totals)
    overruled = _overruled(lambda: check_totals(rules, players, totals), edit) if rules else False
    _check_version(game, edit)
    _check_reason(game, edit)
    _confirm(game, totals, Result.Source.TOTALS, overruled, edit)
    return game


@transaction.atomic
def void_game(game: Game, edit: Edit) -> Game:
    """It then counts for no rating. A new result brings it back."""
    if _already_done(lock(game), edit) or game.status == Game.Status.VOID:
        return game
    _check_version(game, edit)
    _check_reason(game, edit, needed=_("Give a reason for declaring the game void."))
    game.results.update(status=Result.Status.SUPERSEDED)
    game.status = Game.Status.VOID
    _log(game, GameEvent.Kind.VOID, edit)
    audit.record(game.club, edit.by, "game.voided", game)
    if game.number:
        ratings.mark_stale(game.club, game.played_on, game.number)
    return game


def _check_imported_totals(players: int, totals: Sequence[int]) -> None:
    """With no rules to go by, a total may be negative."""
    check_totals_shape(players, [abs(total) for total in totals])


def _score(rules: Rules, players: int, number: int, counts: Counts, edit: Edit) -> RecordedHand:
    check_count_shape(rules, players, number, counts)
    overruled = _overruled(lambda: check_counts(rules, players, number, counts), edit)
    points = score_counts(rules, players, number, counts)
    return RecordedHand(_as_lists(counts), list(points), overruled)


def _as_lists(counts: Counts) -> dict[str, list[int]]:
    return {category: list(row) for category, row in counts.items()}


def _overruled(check: Callable[[], None], edit: Edit) -> bool:
    try:
        check()
    except RuleError:
        if not edit.overrule:
            raise
        return True
    return False


def _already_done(game: Game, edit: Edit) -> bool:
    return bool(edit.key) and game.events.filter(request_key=edit.key).exists()


def _check_version(game: Game, edit: Edit) -> None:
    if edit.version not in (None, game.version):
        message = _("Someone has changed this game since you opened it. Look at it first.")
        raise Conflict("stale", message, version=game.version)


def _check_reason(game: Game, edit: Edit, needed: str = "") -> None:
    if game.is_settled and not needed:
        needed = _("This game already has an outcome. Give a reason for changing it.")
    if edit.overrule and not needed:
        needed = _("Give a reason for overruling the checks.")
    if needed and not edit.reason.strip():
        raise Invalid("reason_needed", needed, field="reason")
    if len(edit.reason) > REASON_LENGTH:
        message = _("Keep the reason to %(most)d characters.") % {"most": REASON_LENGTH}
        raise Invalid("invalid", message, field="reason")


def _confirm(
    game: Game, totals: Sequence[int], source: Result.Source, overruled: bool, edit: Edit
) -> None:
    revision = 1 + game.results.update(status=Result.Status.SUPERSEDED)
    game.results.create(
        revision=revision,
        totals=list(totals),
        source=source,
        overruled=overruled,
        reason=edit.reason.strip(),
        entered_by=edit.by,
    )
    game.status = Game.Status.CONFIRMED
    game.number = game.number or ratings.take_numbers(game.club, 1)[0]
    _log(game, GameEvent.Kind.RESULT, edit, revision=revision, totals=list(totals))
    action = "result.confirmed" if revision == 1 else "result.corrected"
    audit.record(game.club, edit.by, action, game, revision=revision)
    ratings.mark_stale(game.club, game.played_on, game.number)


def _log(game: Game, kind: GameEvent.Kind, edit: Edit, **data: object) -> None:
    """Add an event, and save the game under the version that it makes."""
    game.version += 1
    game.events.create(
        sequence=game.version,
        kind=kind,
        data=data,
        reason=edit.reason.strip(),
        request_key="" if _already_done(game, edit) else edit.key,  # on a request's first event
        actor=edit.by,
    )
    game.save(update_fields=["status", "number", "version"])
