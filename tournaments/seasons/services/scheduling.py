"""Schedules many nights in one step, and copies a night or a season."""

import re
from collections.abc import Collection
from copy import deepcopy
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import count, islice
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.models.other_games import RulesOrGame
from salad_league.accounts.models import User
from salad_league.clubs.models import Club
from salad_league.clubs.queries import club_language
from salad_league.core.errors import Conflict, Invalid
from tournaments.common.services import lock_open
from tournaments.entries.services.registration import window_for
from tournaments.groups.queries import less_deleted
from tournaments.lifecycle import services as tournaments
from tournaments.models import Season, Tournament
from tournaments.models.league_settings import LEAGUE_SETTINGS
from tournaments.models.seasons import MAX_NIGHTS
from tournaments.models.tournament import valid_start
from tournaments.regulars.services.lists import copy_lists
from tournaments.room.services import copy_room
from tournaments.seasons.queries.seasons import day_of, league_nights
from tournaments.seasons.services import seasons
from tournaments.seasons.services.nights import join_season

MAX_WEEKS_APART = 8
MAX_NAME_LENGTH = 100


@dataclass(frozen=True)
class Rhythm:
    """Spaces nights from the first one on, at the same time by the club's clock."""

    starts_at: datetime
    every_weeks: int = 1
    skip: Collection[date] = ()

    def starts(self, club: Club, nights: int) -> list[datetime]:
        """Lists the nights' starts. A holiday takes none away: the run ends that much later."""
        _check_range(nights, MAX_NIGHTS, "nights")
        _check_range(self.every_weeks, MAX_WEEKS_APART, "every_weeks")
        first = _checked_start(self.starts_at).astimezone(club.zone)
        # Sums within one zone keep the time on the wall, whatever the clocks do in between.
        weekly = (first + timedelta(weeks=self.every_weeks * step) for step in count())
        starts = list(islice((each for each in weekly if each.date() not in self.skip), nights))
        for day in sorted(self.skip):
            off_beat = (day - first.date()).days % (7 * self.every_weeks)
            if off_beat or not first.date() <= day <= starts[-1].date():
                message = _("No night falls on %(day)s, so it cannot be skipped.")
                raise Invalid("not_a_night", message % {"day": date_format(day)}, field="skip")
        return starts


@transaction.atomic
def add_nights(
    season: Season,
    rhythm: Rhythm,
    nights: int,
    *,
    like: Tournament | None = None,
    by: User | None,
    **settings: Any,
) -> list[Tournament]:
    """Adds nights under the season's rules, with the room and any other settings of `like`."""
    club, earlier = season.club, list(league_nights(lock_open(season)))
    taken = {day_of(night, club) for night in earlier if night.status != night.Status.CANCELLED}
    if like and like.season_id != season.pk:  # another season's teams are not this one's
        settings |= {name: getattr(season, name) for name in LEAGUE_SETTINGS}
    made = []
    for number, starts_at in enumerate(rhythm.starts(club, nights), len(earlier) + 1):
        if starts_at.date() in taken:
            message = _("The season already has a night on %(day)s.")
            raise Conflict("day_taken", message % {"day": date_format(starts_at.date())})
        with club_language(club):
            name = _("%(season)s, night %(number)d") % {"season": season, "number": number}
        if like:
            made.append(
                copy_night(
                    like,
                    starts_at,
                    name=name,
                    season=season,
                    rules=season.rules_or_game,
                    by=by,
                    **settings,
                )
            )
        else:
            night = tournaments.create_tournament(
                club, name, season.rules_or_game, by=by, starts_at=starts_at, **settings
            )
            made.append(join_season(night, season, by=by))
    return made


@transaction.atomic
def copy_night(
    source: Tournament,
    starts_at: datetime,
    *,
    name: str,
    season: Season | None = None,
    rules: RulesOrGame | None = None,
    by: User | None,
    **changes: Any,
) -> Tournament:
    """Copies a night's settings and room, not its players. A season of its game sets the rules."""
    settings = {key: deepcopy(getattr(source, key)) for key in tournaments.EDITABLE}
    settings |= window_for(source, _checked_start(starts_at)) | changes
    settings |= {"name": name, "starts_at": starts_at}
    follows = season and lock_open(season).other_game_id == source.other_game_id
    rules = rules or (season if season and follows else source).rules_or_game
    night = tournaments.create_tournament(
        source.club, rules=rules, by=by, **less_deleted(source.club, settings)
    )
    copy_room(source, night)
    return join_season(night, season, by=by) if season else night


@transaction.atomic
def copy_season(source: Season, name: str, rhythm: Rhythm, *, by: User | None) -> Season:
    """Copies a season's lists and nights. The final waits for a table to seed it."""
    settings = {key: getattr(source, key) for key in seasons.EDITABLE} | {"name": name}
    settings = less_deleted(source.club, settings)
    season = seasons.create_season(source.club, rules=source.rules_or_game, by=by, **settings)
    copy_lists(source, season)
    nights = list(league_nights(source))
    starts = rhythm.starts(source.club, len(nights)) if nights else []
    for night, starts_at in zip(nights, starts, strict=True):
        renamed = night.name.replace(source.name, season.name, 1)[:MAX_NAME_LENGTH]
        copy_night(night, starts_at, name=renamed, season=season, by=by)
    return season


def suggested_copy(night: Tournament) -> dict[str, Any]:
    """Suggests arguments for `copy_night`. In an open season, the copy follows the last night."""
    season = night.season
    if season and (season.is_closed or night.is_season_final):
        season = None
    last = league_nights(season).reverse()[0] if season else night
    return {"name": next_name(last), "starts_at": next_start(last), "season": season}


def next_name(night: Tournament) -> str:
    """Numbers the next night: “Club night 4” gives “Club night 5”. A year is left alone."""
    name = re.sub(r"(?<=[ #])\d{1,3}$", lambda found: str(int(found[0]) + 1), night.name)
    return name if len(name) <= MAX_NAME_LENGTH else night.name


def next_start(night: Tournament, weeks: int = 1) -> datetime:
    """Returns the same weekday and time, at least `weeks` later and not before today."""
    club = night.club
    behind = (club.today() - day_of(night, club)).days
    return night.starts_at.astimezone(club.zone) + timedelta(weeks=max(weeks, -(-behind // 7)))


def _checked_start(starts_at: datetime) -> datetime:
    """Checks a start before any sums are done with it, which could run off the calendar."""
    try:
        valid_start(starts_at)
    except ValidationError as error:
        raise Invalid("invalid", error.messages[0], field="starts_at") from None
    return starts_at


def _check_range(number: int, most: int, field: str) -> None:
    if not 1 <= number <= most:
        raise Invalid(
            "invalid", _("Give a number from 1 to %(most)d.") % {"most": most}, field=field
        )
