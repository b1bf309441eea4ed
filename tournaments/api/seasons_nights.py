from datetime import date, datetime
from typing import Any

from django.utils.translation import gettext as _

from salad_league.clubs.models import Role
from salad_league.core.api.errors import find, invalid_at
from salad_league.core.api.operations import ANYONE, listing, operation
from tournaments.api import seasons_shapes as shapes
from tournaments.api.base import TournamentEndpoint
from tournaments.api.seasons import SeasonEndpoint
from tournaments.api.serializers import TournamentSerializer
from tournaments.models import Tournament
from tournaments.queries.entries import club_tournaments
from tournaments.queries.seasons import Fixture, fixtures_of
from tournaments.services import seasons_nights, seasons_runs


class SeasonNightList(SeasonEndpoint):
    @listing(ANYONE, of=shapes.FixtureSerializer)
    def get(self) -> list[Fixture]:
        """List a season's nights.

        By date.
        """
        return fixtures_of(self.season)

    @operation(
        Role.ORGANISER, takes=shapes.RunInput, gives=shapes.AddedNightsSerializer, status=201
    )
    def post(
        self, starts_at: datetime, every_weeks: int, skip: list[date], **run: Any
    ) -> dict[str, object]:
        """Add a run of nights.

        Each starts at the same time by the club's clock.
        """
        if "like" in run:
            run["like"] = self.club.tournaments.filter(public_id=run["like"]).first()
            if run["like"] is None:
                raise invalid_at(("like",), _("This club has no such tournament."))
        rhythm = seasons_runs.Rhythm(starts_at, every_weeks, skip)
        made = seasons_runs.add_nights(self.season, rhythm, by=self.user, **run)
        return {"nights": [Fixture(night, {}, counts=False) for night in made]}


class SeasonNight(SeasonEndpoint):
    def locate(self) -> None:
        super().locate()
        self.night = find(club_tournaments(self.club), public_id=self.kwargs["tournament"])

    @operation(Role.ORGANISER, gives=TournamentSerializer)
    def put(self) -> Tournament:
        """Add an existing tournament to a season."""
        if self.night.season == self.season:
            return self.night
        return seasons_nights.join_season(self.night, self.season, by=self.user)

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Take a tournament out of a season."""
        if self.night.season == self.season:
            seasons_nights.leave_season(self.night, by=self.user)


class NightEndpoint(TournamentEndpoint):
    tag = "Tournaments"

    def in_full(self, night: Tournament) -> Tournament:
        return club_tournaments(self.club).get(pk=night.pk)


class NightCopy(NightEndpoint):
    @operation(Role.ORGANISER, takes=shapes.NightCopyInput, gives=TournamentSerializer, status=201)
    def post(self, **chosen: Any) -> Tournament:
        """Copy a tournament.

        Its settings and room, and none of its players.
        """
        if key := chosen.get("season"):
            chosen["season"] = self.club.seasons.filter(public_id=key).first()
            if chosen["season"] is None:
                raise invalid_at(("season",), _("This club has no such season."))
        chosen = seasons_runs.suggested_copy(self.tournament) | chosen
        made = seasons_runs.copy_night(self.tournament, by=self.user, **chosen)
        return self.in_full(made)


class NightCancel(NightEndpoint):
    @operation(Role.ORGANISER, gives=TournamentSerializer)
    def post(self) -> Tournament:
        """Cancel a tournament.

        Only before play begins. Its entries are kept.
        """
        return self.in_full(seasons_nights.cancel_night(self.tournament, by=self.user))


class NightReinstate(NightEndpoint):
    @operation(Role.ORGANISER, gives=TournamentSerializer)
    def post(self) -> Tournament:
        """Reinstate a cancelled tournament."""
        return self.in_full(seasons_nights.reinstate_night(self.tournament, by=self.user))
