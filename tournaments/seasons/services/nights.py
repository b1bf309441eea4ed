"""Cancels and reinstates nights, and puts them into a season."""

from django.db import transaction
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.services import audit
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Invalid
from tournaments.common.services import check_may_mix, lock_open, lock_unfinished, save_new_version
from tournaments.entries.services.entries import fill_places
from tournaments.models import Season, SeasonRevision, Tournament
from tournaments.models.seasons import MAX_NIGHTS
from tournaments.notifications.services.changes import Details, tell_of_change
from tournaments.regulars.services.lists import enter_regulars
from tournaments.seasons.services.seasons import close_season, pass_on


@transaction.atomic
def cancel_night(night: Tournament, *, by: User | None) -> Tournament:
    """Cancels a night. Its entries are kept in case it is reinstated, but a draft round is not."""
    if lock_unfinished(night).status != Tournament.Status.OPEN:
        raise Conflict("already_playing", _("Play has begun, so finish this night instead."))
    night.rounds.all().delete()
    before, night.status = Details.of(night), Tournament.Status.CANCELLED
    tell_of_change(_log(night, by, "tournament.cancelled"), before)
    return night


@transaction.atomic
def close_early(season: Season, *, by: User | None, reason: str = "") -> SeasonRevision:
    """Cancels the nights that have not begun, and closes. If it cannot, none is cancelled."""
    for night in lock_open(season).nights.order_by("pk"):  # the order in which a merge locks them
        if lock(night).status == Tournament.Status.OPEN:
            cancel_night(night, by=by)
    return close_season(season, by=by, reason=reason)


@transaction.atomic
def reinstate_night(night: Tournament, *, by: User | None) -> Tournament:
    if night.season:
        lock_open(night.season)
    if lock(night).status != Tournament.Status.CANCELLED:
        raise Conflict("not_cancelled", _("This night is not cancelled."))
    before, night.status = Details.of(night), Tournament.Status.OPEN
    tell_of_change(_log(night, by, "tournament.reinstated"), before)
    fill_places(night)
    return night


@transaction.atomic
def join_season(
    night: Tournament, season: Season, *, as_final: bool = False, by: User | None
) -> Tournament:
    """Adds a night to a season. It keeps its own rules and settings, and counts like any other.

    If it has not begun, it takes the season's divisions, teams and handicaps.
    """
    if night.club_id != season.club_id:
        message = _("That tournament is from another club.")
        raise Invalid("unknown_tournament", message, field="tournament")
    if lock_open(season).nights.count() >= MAX_NIGHTS:
        message = _("A season has at most %(most)d nights.") % {"most": MAX_NIGHTS}
        raise Conflict("too_many_nights", message)
    if lock(night).season:
        message = _("%(night)s is already in %(season)s.")
        raise Conflict("in_a_season", message % {"night": night, "season": night.season})
    check_may_mix(season, night, field="tournament")
    night.season, night.is_season_final = season, as_final
    enter_regulars(_log(night, by, "tournament.joined_season", season=season.public_id), by=by)
    pass_on(season, night, season.league_in_use, by=by)
    return night


@transaction.atomic
def leave_season(night: Tournament, *, by: User | None) -> Tournament:
    season = night.season and lock_open(night.season)
    if season is None or lock(night).season != season:
        raise Conflict("not_in_season", _("This tournament is not in the season."))
    night.season, night.is_season_final = None, False
    return _log(night, by, "tournament.left_season", season=season.public_id)


def _log(night: Tournament, by: User | None, action: str, **data: object) -> Tournament:
    save_new_version(night)
    audit.record(night.club, by, action, night, **data)
    return night
