"""Provides what every change to a game shares: its author, the checks on them, and the event."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _

from games.common.queries import seat_of
from games.engine.errors import RuleError
from games.engine.sheet.writing import Writing
from games.models import Game, GameEvent, Seat
from games.models.sheet import REASON_LENGTH
from salad_league.accounts.models import User
from salad_league.clubs.access import Access
from salad_league.clubs.models import Club, Player, Role
from salad_league.clubs.services import audit
from salad_league.core.errors import Conflict, Forbidden, Invalid
from salad_league.core.text import name_key

MAX_TABLE_EVENTS = 2000  # a game needs a few dozen
_MOVED_BY_EVENTS = ("status", "number", "version", "outcome_version")


@dataclass(frozen=True)
class Edit:
    """Says who changes a game, why, and what they had seen of it. By default it is the desk."""

    by: User | None
    reason: str = ""
    # What they had seen: the game's version, or each hand that they write over.
    version: int | None = None
    seen: Mapping[int, Writing | None] | None = None
    overrule: bool = False  # accept what the deck's checks refuse
    replace_totals: bool = False  # let the sheet count in place of confirmed totals that differ
    played_on: date | None = None  # dates the game, along with a result
    key: str = ""  # names the request, so that sending it again changes nothing
    at_table: bool = False
    player: Player | None = None
    claimed: bool = False  # nothing shows who it is: someone at the table gave the player's name
    device: str = ""
    corrects: Sequence[str] = ()  # the keys of the sender's earlier requests that this replaces


def earlier_event(game: Game, edit: Edit) -> GameEvent | None:
    """Returns the event that this same request made when it was sent before, if any."""
    return game.events.filter(request_key=edit.key).first() if edit.key else None


def check_not_live(game: Game) -> None:
    if game.is_live_online:
        message = _("This game is being played online, and keeps its own score.")
        raise Conflict("online_game", message)


def check_version(game: Game, edit: Edit) -> None:
    if edit.version not in (None, game.version):
        message = _("Someone has changed this game since you opened it. Look at it first.")
        raise Conflict("stale", message, version=game.version)


def check_author(game: Game, edit: Edit, *, needs_reason: str = "") -> None:
    """Lets the table only play on. The desk may do anything, and says why when it is unusual."""
    if edit.at_table:
        if edit.overrule or needs_reason:
            raise Forbidden("desk_only", _("Only the desk can do that."))
        if game.is_settled and game.club_id:
            raise Conflict("settled", _("This result is settled. Only the desk can change it."))
    elif not edit.reason.strip():
        if game.is_settled and not needs_reason:
            needs_reason = _("This game already has an outcome. Give a reason for changing it.")
        if edit.overrule and not needs_reason:
            needs_reason = _("Give a reason for overruling the checks.")
        if needs_reason:
            raise Invalid("reason_needed", needs_reason, field="reason")


def log(game: Game, kind: GameEvent.Kind, edit: Edit, **data: object) -> None:
    """Adds an event and its audit row, and saves the locked game under its new version."""
    _next_event(game, kind, edit, data, _own_games([game], edit)).save(force_insert=True)
    game.save(update_fields=_MOVED_BY_EVENTS)
    if game.club:
        audit.record(game.club, edit.by, f"game.{kind}", game, event=game.version)


def log_each(club: Club, games: Sequence[Game], kind: GameEvent.Kind, edit: Edit) -> None:
    """Logs an event for any number of a club's games, in a fixed number of queries."""
    own = _own_games(games, edit)
    GameEvent.objects.bulk_create([_next_event(game, kind, edit, {}, own) for game in games])
    Game.objects.bulk_update(games, _MOVED_BY_EVENTS)
    audit.record_all(club, edit.by, f"game.{kind}", ((g, {"event": g.version}) for g in games))


def _next_event(
    game: Game, kind: GameEvent.Kind, edit: Edit, data: Mapping[str, object], own: set[int]
) -> GameEvent:
    if len(edit.reason) > REASON_LENGTH:
        message = _("Keep it to %(most)d characters.") % {"most": REASON_LENGTH}
        raise Invalid("invalid", message, field="reason")
    if edit.at_table and game.version >= MAX_TABLE_EVENTS:
        raise Conflict("too_many_changes", _("This sheet has been changed too many times."))
    game.version += 1
    if kind != GameEvent.Kind.HAND or game.results.exists():
        game.outcome_version = game.version
    return GameEvent(
        game=game,
        sequence=game.version,
        kind=kind,
        data={**data, "claimed": True} if edit.claimed else data,
        reason=edit.reason.strip(),
        request_key="" if earlier_event(game, edit) else edit.key,  # on a request's first event
        at_table=edit.at_table,
        actor=edit.by,
        player=edit.player,
        device=edit.device,
        own_game=game.pk in own,
    )


def _own_games(games: Sequence[Game], edit: Edit) -> set[int]:
    """Returns the keys of the games that whoever is at the desk played in."""
    if edit.at_table or (user := edit.by) is None:
        return set()
    seats = Seat.objects.filter(game__in=games).values_list("game", "player__user", "player__name")
    # Organisers often play under a name with no account. This grants nothing, so a name will do.
    return {
        game
        for game, owner, name in seats
        if (owner == user.pk if owner else name_key(name or "") == name_key(user.name))
    }


def author(access: Access, game: Game) -> Edit:
    """Decides who is acting: an organiser as the desk, a player only at their own table."""
    if not access.is_organiser and seat_of(game, access.player) is not None:
        return Edit(access.user, at_table=True, player=access.player)
    access.require(Role.ORGANISER)
    return Edit(access.user)


@contextmanager
def naming_players(game: Game) -> Iterator[None]:
    """Puts players' names into the engine's errors, which know only seats."""
    try:
        yield
    except RuleError as fault:
        raise fault.naming([str(seat) for seat in game.seats.select_related("player")]) from None
