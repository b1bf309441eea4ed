"""A round's life: asked for, drafted, published, closed."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Game
from games.services.games import seat_games
from salad_league.accounts.models import User
from salad_league.clubs.services import audit
from salad_league.core.dispatch import nudge
from salad_league.core.errors import Conflict, Invalid
from tournaments.models import Round, Table, Tournament
from tournaments.queries.entries import present
from tournaments.queries.rounds import is_stale, tables_of, tables_playing
from tournaments.seating.sizes import table_sizes
from tournaments.services.guards import lock_unfinished, save_new_version
from tournaments.services.tournaments import playing_date


@transaction.atomic
def request_round(tournament: Tournament, *, by: User | None, overlap: bool = False) -> Round:
    """Have the next round seated. With `overlap`, earlier ones may still be in play."""
    rounds = list(lock_unfinished(tournament).rounds.defer("outlook"))
    for earlier in rounds:
        if earlier.status != Round.Status.CLOSED and not (overlap and earlier.is_announced):
            message = _("Round %(number)d is not closed yet.") % {"number": earlier.number}
            raise Conflict("round_open", message)
    if len(rounds) >= tournament.planned_rounds:
        raise Conflict("no_rounds_left", _("Every round is seated. Add one in the settings."))
    return _ask_for_seats(Round(tournament=tournament, number=len(rounds) + 1), by)


@transaction.atomic
def reseat_round(round_: Round, *, by: User | None) -> Round:
    """Draw a draft again, for those who are checked in now."""
    _lock_unannounced(round_)
    round_.places.all().delete()
    round_.tables.all().delete()
    return _ask_for_seats(round_, by)


@transaction.atomic
def discard_round(round_: Round, *, by: User | None) -> None:
    _lock_unannounced(round_)
    _log(round_, by, "round.discarded")
    round_.delete()


@transaction.atomic
def publish_round(round_: Round, *, by: User | None, draw: int | None = None) -> Round:
    """Announce the seats and start each table's game. `draw` names the draft that was seen."""
    if _lock_unannounced(round_).status == Round.Status.SEATING:
        raise Conflict("still_seating", _("The round is still being seated."))
    if draw not in (None, round_.draw):
        raise Conflict("stale_draft", _("The seats have been drawn again. Look at the new draft."))
    if is_stale(round_):
        message = _("People have come or gone, or table sizes changed. Seat the round again.")
        raise Conflict("stale_draft", message)
    return announce(round_, by)


def announce(round_: Round, by: User | None) -> Round:
    """Start each table's game. The caller holds the tournament's lock."""
    _start_games(round_)
    round_.status = Round.Status.PUBLISHED
    round_.save(update_fields=["status"])
    round_.tournament.status = Tournament.Status.RUNNING
    _log(round_, by, "round.published")
    return round_


@transaction.atomic
def close_round(round_: Round, *, by: User | None) -> Round:
    if _lock(round_).status != Round.Status.PUBLISHED:
        raise Conflict("not_in_play", _("Only a round that is being played can be closed."))
    if playing := tables_playing(round_):
        message = ngettext(
            "Table %(tables)s has no result yet.",
            "Tables %(tables)s have no result yet.",
            len(playing),
        )
        raise Conflict("results_missing", message % {"tables": ", ".join(map(str, playing))})
    round_.status = Round.Status.CLOSED
    round_.save(update_fields=["status"])
    _log(round_, by, "round.closed")
    return round_


def _ask_for_seats(round_: Round, by: User | None) -> Round:
    tournament = round_.tournament
    try:
        table_sizes(len(present(tournament)), tournament.table_sizes)
    except Invalid as refusal:
        raise Conflict(refusal.code, f"{refusal.message} {_('Check more players in.')}") from None
    round_.status, round_.draw, round_.repeats = Round.Status.SEATING, tournament.version, 0
    round_.save()
    _log(round_, by, "round.requested")
    nudge("tournaments.tasks.seat_round", round_.pk)
    return round_


def _start_games(round_: Round) -> None:
    tournament, tables = round_.tournament, list(tables_of(round_))
    day, started = playing_date(tournament), []
    for table in tables:
        table.game = Game(
            club_id=tournament.club_id,
            ruleset_id=tournament.ruleset_id,
            played_on=day,
            label=tournament.name,
            tournament_key=tournament.public_id,
            round_number=round_.number,
            table_number=table.number,
        )
        started.append((table.game, [place.entry.player for place in table.places.all()]))
    seat_games(started)
    Table.objects.bulk_update(tables, ["game"])


def _lock(round_: Round) -> Round:
    lock_unfinished(round_.tournament)
    try:
        round_.refresh_from_db(fields=["status", "draw"])
    except Round.DoesNotExist:
        raise Conflict("discarded", _("That draft has been discarded.")) from None
    return round_


def _lock_unannounced(round_: Round) -> Round:
    if _lock(round_).is_announced:
        message = _("Round %(number)d is already published.") % {"number": round_.number}
        raise Conflict("already_published", message)
    return round_


def _log(round_: Round, by: User | None, action: str) -> None:
    save_new_version(round_.tournament)
    audit.record(round_.tournament.club, by, action, round_.tournament, round=round_.number)
