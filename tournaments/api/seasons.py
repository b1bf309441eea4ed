from datetime import date, datetime
from typing import Any

from django.db.models import QuerySet

from games.api.rules_input import take_rules
from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.models import Role
from salad_league.core.api.errors import find
from salad_league.core.api.operations import ANYONE, listing, operation
from tournaments.api import seasons_shapes as shapes
from tournaments.api.filters import SeasonFilters
from tournaments.models import Season, SeasonRevision
from tournaments.queries.seasons import club_seasons
from tournaments.queries.seasons_table import SeasonTable, frozen_table, official_table
from tournaments.services import seasons, seasons_nights, seasons_runs


class SeasonEndpoint(ClubEndpoint):
    tag = "Seasons"

    def locate(self) -> None:
        self.season = find(self.club.seasons.all(), public_id=self.kwargs["season"])


class SeasonList(ClubEndpoint):
    tag = "Seasons"

    @listing(ANYONE, of=shapes.SeasonSerializer, filters=SeasonFilters)
    def get(self, **filters: bool) -> QuerySet[Season]:
        """List seasons.

        Open ones first, then the latest.
        """
        return club_seasons(self.club).filter(**filters)

    @operation(Role.ORGANISER, takes=shapes.SeasonInput, gives=shapes.SeasonSerializer, status=201)
    def post(self, name: str, **settings: Any) -> Season:
        """Create a season.

        It has no nights yet.
        """
        rules = take_rules(self.club, settings)
        return seasons.create_season(self.club, name, rules, by=self.user, **settings)


class SeasonDetail(SeasonEndpoint):
    @operation(ANYONE, gives=shapes.SeasonDetailSerializer)
    def get(self) -> Season:
        """Get a season."""
        return self.season

    @operation(Role.ORGANISER, takes=shapes.SeasonInput, gives=shapes.SeasonDetailSerializer)
    def patch(self, **changes: Any) -> Season:
        """Change a season.

        New rules go to the nights that have not begun.
        """
        rules = take_rules(self.club, changes, self.season.ruleset.rules)
        return seasons.update_season(self.season, by=self.user, rules=rules, **changes)

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Delete a season.

        Only if it was never closed. Nights that anyone has entered stay.
        """
        seasons.delete_season(self.season, by=self.user)


class SeasonCopy(SeasonEndpoint):
    @operation(
        Role.ORGANISER, takes=shapes.SeasonCopyInput, gives=shapes.SeasonSerializer, status=201
    )
    def post(self, name: str, starts_at: datetime, every_weeks: int, skip: list[date]) -> Season:
        """Copy a season.

        With as many nights, and no players.
        """
        rhythm = seasons_runs.Rhythm(starts_at, every_weeks, skip)
        return seasons_runs.copy_season(self.season, name, rhythm, by=self.user)


class SeasonClose(SeasonEndpoint):
    @operation(Role.ORGANISER, takes=shapes.ClosingInput, gives=shapes.SeasonRevisionSerializer)
    def post(self, cancel_unplayed: bool) -> SeasonRevision:
        """Close a season.

        This freezes its table. Every night must be finished or cancelled, or else not have begun
        and be cancelled by `cancel_unplayed`.
        """
        close = seasons_nights.close_early if cancel_unplayed else seasons.close_season
        return close(self.season, by=self.user)


class SeasonReopen(SeasonEndpoint):
    @operation(Role.ORGANISER, gives=shapes.SeasonSerializer)
    def post(self) -> Season:
        """Reopen a season."""
        return seasons.reopen_season(self.season, by=self.user)


class SeasonStandings(SeasonEndpoint):
    @operation(ANYONE, gives=shapes.SeasonTableSerializer)
    def get(self) -> SeasonTable:
        """Get a season's table.

        Once it is closed, this is its latest revision.
        """
        return official_table(self.season)


class SeasonRevisionList(SeasonEndpoint):
    @listing(ANYONE, of=shapes.SeasonRevisionSerializer)
    def get(self) -> QuerySet[SeasonRevision]:
        """List a season's revisions."""
        return self.season.revisions.all()

    @operation(
        Role.ORGANISER,
        takes=shapes.RevisionInput,
        gives=shapes.SeasonRevisionSerializer,
        status=201,
    )
    def post(self, reason: str) -> SeasonRevision:
        """Publish a revision.

        For a closed season whose results have since been corrected.
        """
        return seasons.revise_season(self.season, reason, by=self.user)


class SeasonRevisionDetail(SeasonEndpoint):
    @operation(ANYONE, gives=shapes.SeasonTableSerializer)
    def get(self) -> SeasonTable:
        """Get a revision's table."""
        return frozen_table(find(self.season.revisions.all(), number=self.kwargs["number"]))
