"""Creates, changes, closes and revises a season."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.house_rules.services import set_rules
from games.models.other_games import RulesOrGame
from salad_league.accounts.models import User
from salad_league.clubs.models import Club
from salad_league.clubs.services import audit
from salad_league.clubs.services.clubs import renew_club
from salad_league.core.db.locking import lock, lock_all
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.text import tidy
from salad_league.core.validation import assign
from tournaments.common.services import check_may_mix, lock_open, save_new_version
from tournaments.groups.queries import less_deleted
from tournaments.groups.services import check_named, freeze_groups
from tournaments.lifecycle.services import delete_tournament, update_tournament
from tournaments.models import Season, SeasonLine, SeasonRevision, Tournament
from tournaments.models.league_settings import LEAGUE_SETTINGS
from tournaments.notifications.services.letters import is_ahead
from tournaments.notifications.services.messages import write_the_rest
from tournaments.seasons.queries.seasons import nights_of
from tournaments.seasons.queries.table import SeasonTable, as_revision, frozen_table, live_table

EDITABLE = (
    "name",
    "method",
    "best_nights",
    "qualifying_games",
    "position_points",
    "minimum_field",
    "dues",
    *LEAGUE_SETTINGS,
    "promoted",
)


@transaction.atomic
def create_season(
    club: Club, name: str, rules: RulesOrGame, *, by: User | None, **settings: object
) -> Season:
    season = Season(club=club, name=tidy(name))
    set_rules(season, rules)
    check_named(season, assign(season, settings, EDITABLE))
    season.save()
    audit.record(club, by, "season.created", season)
    return season


@transaction.atomic
def update_season(
    season: Season, *, by: User | None, rules: RulesOrGame | None = None, **changes: object
) -> Season:
    """Changes a season. New rules, groups and handicaps go to the nights that have not begun."""
    club = lock(season.club)
    changed = assign(lock_open(season), changes, EDITABLE)
    check_named(season, changed)
    if "name" in changed:
        renew_club(club)
    old_game = season.other_game_id
    if rules and set_rules(season, rules):
        changed.append("rules")
    if not changed:
        return season
    season.save()
    audit.record(season.club, by, "season.changed", season, fields=changed)
    if passed_on := [name for name in LEAGUE_SETTINGS if name in changed]:
        for night in lock_all(list(season.nights.all())):
            pass_on(season, night, passed_on, by=by)
    if "rules" in changed or "method" in changed:
        for night in map(lock, _in_lock_order(season)):
            follows = night.status in Tournament.UNPLAYED and night.other_game_id == old_game
            if follows and "rules" in changed:
                update_tournament(night, rules=rules, by=by)
            check_may_mix(season, night, field="method" if "method" in changed else "rules")
    return season


def pass_on(season: Season, night: Tournament, names: Iterable[str], *, by: User | None) -> None:
    """Gives some of its `LEAGUE_SETTINGS` to a night that has not begun. The caller locks both.

    The final takes the handicaps alone, since it is one field of single players.
    """
    settings = {name: getattr(season, name) for name in names}
    if night.is_season_final:
        settings = {name: settings[name] for name in settings.keys() - {"divisions", "teams"}}
    if settings and night.status in Tournament.UNPLAYED:
        update_tournament(night, by=by, **less_deleted(season.club, settings))


@transaction.atomic
def delete_season(season: Season, *, by: User | None) -> None:
    """Deletes a season. Nights with any entry but a regular's stay, as tournaments of their own."""
    if lock(season).revisions.exists():
        raise Conflict("has_revisions", _("A season cannot be deleted once it has been closed."))
    nights = [lock(night) for night in _in_lock_order(season)]
    if season.ledger.exists() or season.nights.filter(ledger__isnull=False).exists():
        raise Conflict("has_money", _("Money is recorded for this season, so it must be kept."))
    regulars = season.regulars.filter(is_spare=False).values("player")
    is_told = False
    for night in sorted(nights, key=lambda each: each.starts_at):
        is_automatic = night.status in Tournament.UNPLAYED and not night.is_season_final
        if (night.entries.exclude(player__in=regulars) if is_automatic else night.entries).exists():
            night.season, night.is_season_final = None, False
            save_new_version(night)
        else:
            if is_told:  # regulars hear of the next night, and not of each of twenty
                write_the_rest(night)
                night.entries.all().delete()
            is_told = is_told or is_ahead(night)
            delete_tournament(night, by=by)
    audit.record(season.club, by, "season.deleted", season)
    season.delete()


@transaction.atomic
def close_season(season: Season, *, by: User | None, reason: str = "") -> SeasonRevision:
    """Freezes the table. Closed again after reopening, it gets a revision only if it differs."""
    _require_all_over(lock_open(season))
    table, latest = live_table(season), season.revisions.last()
    if not table.nights:
        raise Conflict("nothing_counts", _("No night counts yet, so there is no table to freeze."))
    season.is_closed = True
    freeze_groups(season, (row.player.pk for row in table.rows))
    season.save()
    audit.record(season.club, by, "season.closed", season)
    if latest and table.agrees_with(frozen_table(latest)):
        return latest
    return _freeze(season, table, reason, by)


@transaction.atomic
def revise_season(season: Season, reason: str, *, by: User | None) -> SeasonRevision:
    """Publishes what corrections have made of a closed season's table."""
    _require_all_over(_lock_closed(season))
    table = live_table(season)
    if table.agrees_with(frozen_table(season.revisions.latest("number"))):
        raise Conflict("unchanged", _("The results still give the table that is published."))
    if not tidy(reason):
        raise Invalid("no_reason", _("Say what was corrected."), field="reason")
    return _freeze(season, table, reason, by)


@transaction.atomic
def reopen_season(season: Season, *, by: User | None) -> Season:
    """Reopens a season. Its revisions stay readable."""
    _lock_closed(season).is_closed = False
    season.save()
    audit.record(season.club, by, "season.reopened", season)
    return season


def _in_lock_order(season: Season) -> QuerySet[Tournament]:
    """Orders nights by primary key, as a merge locks them, so that the two cannot deadlock."""
    return season.nights.order_by("pk")


def _lock_closed(season: Season) -> Season:
    if not lock(season).is_closed:
        raise Conflict("season_open", _("This season is not closed."))
    return season


def _require_all_over(season: Season) -> None:
    if night := nights_of(season).exclude(status__in=Tournament.OVER).first():
        message = _("%(night)s is not finished. Finish it, or cancel it.") % {"night": night}
        raise Conflict("night_open", message)


def _freeze(season: Season, table: SeasonTable, reason: str, by: User | None) -> SeasonRevision:
    revision, lines = as_revision(table, season)
    revision.number, revision.created_by = season.revisions.count() + 1, by
    assign(revision, {"reason": reason}, ["reason"])
    revision.save()
    SeasonLine.objects.bulk_create(lines)
    audit.record(season.club, by, "season.frozen", season, revision=revision.number)
    return revision
