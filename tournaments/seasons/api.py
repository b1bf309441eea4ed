from datetime import date, datetime
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.models import OtherGame
from games.other_games.serializers import WhichGameList, take_rules_or_game
from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.models import Role
from salad_league.clubs.queries import players_by_id
from salad_league.core.api.errors import find, invalid_at
from salad_league.core.api.operations import ANYONE, listing, operation
from tournaments.common.api import TournamentEndpoint
from tournaments.common.queries.entries import club_tournaments, shows_names
from tournaments.common.serializers import TournamentSerializer
from tournaments.groups.selection import select
from tournaments.groups.serializers import SelectionQuery
from tournaments.models import Season, SeasonRevision, Tournament
from tournaments.seasons import serializers
from tournaments.seasons.queries.final import seeds_of
from tournaments.seasons.queries.records import RecordRow, Title, club_records, past_champions
from tournaments.seasons.queries.seasons import Fixture, Results, club_seasons, fixtures_of
from tournaments.seasons.queries.summary import Summary, summary_of
from tournaments.seasons.queries.table import SeasonTable, frozen_table, live_table, official_table
from tournaments.seasons.serializers import SeasonFilters, SeasonFinalSerializer
from tournaments.seasons.services import nights, scheduling, seasons
from tournaments.seasons.services.final import create_final, mark_away, record_cards, seed_final


class SeasonEndpoint(ClubEndpoint):
    tag = "Seasons"

    def locate(self) -> None:
        self.season = find(self.club.seasons.all(), public_id=self.kwargs["season"])


class SeasonList(ClubEndpoint):
    tag = "Seasons"

    @listing(ANYONE, of=serializers.SeasonSerializer, filters=SeasonFilters)
    def get(self, **filters: bool) -> QuerySet[Season]:
        """List seasons.

        Open ones first, then the latest.
        """
        return club_seasons(self.club).filter(**filters)

    @operation(
        Role.ORGANISER,
        takes=serializers.SeasonInput,
        gives=serializers.SeasonSerializer,
        status=201,
    )
    def post(self, name: str, **settings: Any) -> Season:
        """Create a season.

        It has no nights yet.
        """
        rules = take_rules_or_game(self.club, settings)
        return seasons.create_season(self.club, name, rules, by=self.user, **settings)


class SeasonDetail(SeasonEndpoint):
    @operation(ANYONE, gives=serializers.SeasonDetailSerializer)
    def get(self) -> Season:
        """Get a season."""
        return self.season

    @operation(
        Role.ORGANISER, takes=serializers.SeasonInput, gives=serializers.SeasonDetailSerializer
    )
    def patch(self, **changes: Any) -> Season:
        """Change a season.

        New rules go to the nights that have not begun.
        """
        rules = take_rules_or_game(self.club, changes, self.season)
        return seasons.update_season(self.season, by=self.user, rules=rules, **changes)

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Delete a season.

        Only if it was never closed. Nights that anyone has entered stay.
        """
        seasons.delete_season(self.season, by=self.user)


class SeasonCopy(SeasonEndpoint):
    @operation(
        Role.ORGANISER,
        takes=serializers.SeasonCopyInput,
        gives=serializers.SeasonSerializer,
        status=201,
    )
    def post(self, name: str, starts_at: datetime, every_weeks: int, skip: list[date]) -> Season:
        """Copy a season.

        With as many nights, and no players.
        """
        rhythm = scheduling.Rhythm(starts_at, every_weeks, skip)
        return scheduling.copy_season(self.season, name, rhythm, by=self.user)


class SeasonClose(SeasonEndpoint):
    @operation(
        Role.ORGANISER, takes=serializers.ClosingInput, gives=serializers.SeasonRevisionSerializer
    )
    def post(self, cancel_unplayed: bool) -> SeasonRevision:
        """Close a season.

        This freezes its table. Every night must be finished or cancelled, or else not have begun
        and be cancelled by `cancel_unplayed`.
        """
        close = nights.close_early if cancel_unplayed else seasons.close_season
        return close(self.season, by=self.user)


class SeasonReopen(SeasonEndpoint):
    @operation(Role.ORGANISER, gives=serializers.SeasonSerializer)
    def post(self) -> Season:
        """Reopen a season."""
        return seasons.reopen_season(self.season, by=self.user)


class SeasonStandings(SeasonEndpoint):
    @operation(ANYONE, query=SelectionQuery, gives=serializers.SeasonTableSerializer)
    def get(self, group: str = "", net: bool | None = None) -> SeasonTable:
        """Get a season's table.

        Once it is closed, this is its latest revision.
        """
        return official_table(self.season).select(select(self.season, group).group, net)


class SeasonRevisionList(SeasonEndpoint):
    @listing(ANYONE, of=serializers.SeasonRevisionSerializer)
    def get(self) -> QuerySet[SeasonRevision]:
        """List a season's revisions."""
        return self.season.revisions.all()

    @operation(
        Role.ORGANISER,
        takes=serializers.RevisionInput,
        gives=serializers.SeasonRevisionSerializer,
        status=201,
    )
    def post(self, reason: str) -> SeasonRevision:
        """Publish a revision.

        For a closed season whose results have since been corrected.
        """
        return seasons.revise_season(self.season, reason, by=self.user)


class SeasonRevisionDetail(SeasonEndpoint):
    @operation(ANYONE, gives=serializers.SeasonTableSerializer)
    def get(self) -> SeasonTable:
        """Get a revision's table."""
        return frozen_table(find(self.season.revisions.all(), number=self.kwargs["number"]))


class FinalEndpoint(SeasonEndpoint):
    def described(self, final: Tournament) -> dict[str, object]:
        seeds = seeds_of(final, live_table(self.season)) if shows_names(final, self.access) else []
        return {"tournament": final.public_id, "seeds": seeds}


class SeasonFinal(FinalEndpoint):
    @operation(ANYONE, gives=SeasonFinalSerializer)
    def get(self) -> dict[str, object]:
        """Get a season's final.

        Its `seeds` are the finalists, those who are away and those next in line. Until it
        begins they are empty for whoever may not list its entries.
        """
        return self.described(find(self.season.nights.all(), is_season_final=True))

    @operation(
        Role.ORGANISER, takes=serializers.FinalInput, gives=SeasonFinalSerializer, status=201
    )
    def post(self, players: int, starts_at: datetime, rounds: int) -> dict[str, object]:
        """Create a season's final.

        The top of the table hold its places, and the others wait in order.
        """
        return self.described(
            create_final(self.season, players, starts_at, rounds=rounds, by=self.user)
        )


class SeasonFinalSeed(FinalEndpoint):
    @operation(Role.ORGANISER, gives=SeasonFinalSerializer)
    def post(self) -> dict[str, object]:
        """Seed the final again.

        From the table as it now stands.
        """
        return self.described(seed_final(self.season, by=self.user))


class SeasonFinalAway(FinalEndpoint):
    @operation(Role.ORGANISER, takes=serializers.AwayInput, gives=SeasonFinalSerializer)
    def post(self, player: str, away: bool) -> dict[str, object]:
        """Say that a qualifier is away.

        The next in the table moves up.
        """
        who = self.player_by_id(player)
        return self.described(mark_away(self.season, who, away=away, by=self.user))


class SeasonFinalCards(FinalEndpoint):
    @operation(Role.ORGANISER, takes=serializers.FinalCardsInput, gives=SeasonFinalSerializer)
    def post(self, cards: dict[str, str]) -> dict[str, object]:
        """Record cards cut for the final.

        They replace those that were drawn by chance.
        """
        players = players_by_id(self.club, list(cards), field="cards")
        cut = dict(zip(players, cards.values(), strict=True))
        return self.described(record_cards(self.season, cut, by=self.user))


class SeasonNightList(SeasonEndpoint):
    @listing(ANYONE, of=serializers.FixtureSerializer)
    def get(self) -> list[Fixture]:
        """List a season's nights.

        By date.
        """
        return fixtures_of(self.season)

    @operation(
        Role.ORGANISER,
        takes=serializers.RunInput,
        gives=serializers.AddedNightsSerializer,
        status=201,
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
        rhythm = scheduling.Rhythm(starts_at, every_weeks, skip)
        made = scheduling.add_nights(self.season, rhythm, by=self.user, **run)
        return {"nights": [Fixture(night, Results(), counts=False) for night in made]}


class SeasonNight(SeasonEndpoint):
    def locate(self) -> None:
        super().locate()
        self.night = find(club_tournaments(self.club), public_id=self.kwargs["tournament"])

    @operation(Role.ORGANISER, gives=TournamentSerializer)
    def put(self) -> Tournament:
        """Add an existing tournament to a season."""
        if self.night.season == self.season:
            return self.night
        return nights.join_season(self.night, self.season, by=self.user)

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Take a tournament out of a season."""
        if self.night.season == self.season:
            nights.leave_season(self.night, by=self.user)


class NightEndpoint(TournamentEndpoint):
    tag = "Tournaments"

    def in_full(self, night: Tournament) -> Tournament:
        return club_tournaments(self.club).get(pk=night.pk)


class NightCopy(NightEndpoint):
    @operation(
        Role.ORGANISER, takes=serializers.NightCopyInput, gives=TournamentSerializer, status=201
    )
    def post(self, **chosen: Any) -> Tournament:
        """Copy a tournament.

        Its settings and room, and none of its players.
        """
        if key := chosen.get("season"):
            chosen["season"] = self.club.seasons.filter(public_id=key).first()
            if chosen["season"] is None:
                raise invalid_at(("season",), _("This club has no such season."))
        chosen = scheduling.suggested_copy(self.tournament) | chosen
        made = scheduling.copy_night(self.tournament, by=self.user, **chosen)
        return self.in_full(made)


class NightCancel(NightEndpoint):
    @operation(Role.ORGANISER, gives=TournamentSerializer)
    def post(self) -> Tournament:
        """Cancel a tournament.

        Only before play begins. Its entries are kept.
        """
        return self.in_full(nights.cancel_night(self.tournament, by=self.user))


class NightReinstate(NightEndpoint):
    @operation(Role.ORGANISER, gives=TournamentSerializer)
    def post(self) -> Tournament:
        """Reinstate a cancelled tournament."""
        return self.in_full(nights.reinstate_night(self.tournament, by=self.user))


class ClubRecords(ClubEndpoint):
    tag = "Seasons"

    @listing(ANYONE, of=serializers.ClubRecordSerializer, filters=WhichGameList)
    def get(self, game: OtherGame | None = None) -> list[RecordRow]:
        """List the club's records."""
        return club_records(self.club, game)


class Champions(ClubEndpoint):
    tag = "Seasons"

    @listing(ANYONE, of=serializers.TitleSerializer)
    def get(self) -> list[Title]:
        """List past champions.

        Of each closed season, the latest first.
        """
        return past_champions(self.club)


class NightSummary(TournamentEndpoint):
    tag = "Tournaments"

    @operation(ANYONE, gives=serializers.NightSummarySerializer)
    def get(self) -> Summary:
        """Get a tournament's summary."""
        return summary_of(self.tournament)
