"""Provides the locks and the new version that every change to a tournament begins or ends with."""

from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.services import audit
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict
from tournaments.models import Round, Season, Tournament
from tournaments.ranking.seasons import Method


def lock_unfinished(tournament: Tournament) -> Tournament:
    if lock(tournament).status == Tournament.Status.FINISHED:
        raise Conflict("finished", _("This tournament is finished. An organiser can reopen it."))
    if tournament.status == Tournament.Status.CANCELLED:
        raise Conflict("cancelled", _("This night is cancelled. An organiser can reinstate it."))
    return tournament


def save_new_version(tournament: Tournament) -> None:
    """Saves a locked tournament. Cached standings and open pages notice the new version."""
    tournament.version += 1
    tournament.save()


def lock_open(season: Season) -> Season:
    """Locks an open season. Take this lock after its club's and before its nights'."""
    if lock(season).is_closed:
        message = _("%(season)s is closed. An organiser can reopen it.") % {"season": season}
        raise Conflict("season_closed", message)
    return season


def lock_round(round_: Round) -> Round:
    """Locks a round by taking its tournament's lock."""
    tournament = lock_unfinished(round_.tournament)
    try:
        round_.refresh_from_db()
    except Round.DoesNotExist:
        raise Conflict("discarded", _("That draft has been discarded.")) from None
    round_.tournament = tournament
    return round_


def lock_unannounced(round_: Round) -> Round:
    if lock_round(round_).is_announced:
        message = _("Round %(number)d is already published.") % {"number": round_.number}
        raise Conflict("already_published", message)
    return round_


def lock_draft(round_: Round, draw: int | None) -> Round:
    """Locks a round that is still a draft. `draw` names the draft that was seen."""
    if lock_unannounced(round_).status == Round.Status.SEATING:
        raise Conflict("still_seating", _("The round is still being seated."))
    if draw not in (None, round_.draw):
        raise Conflict("stale_draft", _("The seats have changed. Look at the new draft."))
    return round_


def lock_in_play(round_: Round) -> Round:
    if lock_round(round_).status != Round.Status.PUBLISHED:
        message = _("Round %(number)d is not being played.") % {"number": round_.number}
        raise Conflict("not_in_play", message)
    return round_


def log_round(round_: Round, by: User | None, action: str, **data: object) -> None:
    tournament = round_.tournament
    save_new_version(tournament)
    audit.record(tournament.club, by, action, tournament, round=round_.number, **data)


def check_may_mix(season: Season, night: Tournament, *, field: str) -> None:
    """Refuses a night of another game in a table of averages. The caller has locked the night."""
    if season.method == Method.AVERAGE and night.other_game_id != season.other_game_id:
        message = _(
            "A season ranked by average is of one game, and %(night)s would be of another. "
            "Rank the season by place points or by position to mix games."
        )
        raise Conflict("mixed_games", message % {"night": night}, field=field)
