"""Spreadsheets on their way out."""

from salad_league.clubs.models import Role
from salad_league.core.api.errors import find
from salad_league.core.api.operations import ANYONE, operation
from salad_league.core.tables.writing import Sheet
from tournaments.api.base import TournamentEndpoint
from tournaments.api.sheets_base import DownloadEndpoint
from tournaments.exchange import downloads
from tournaments.exchange.season_file import season_sheet
from tournaments.queries.seasons_table import frozen_table, official_table

Named = tuple[Sheet, str]


class Roster(DownloadEndpoint):
    @operation(Role.ORGANISER)
    def get(self) -> Named:
        """Download the roster.

        With contact details.
        """
        return downloads.roster_sheet(self.club), self.club.slug


class ClubResults(DownloadEndpoint):
    @operation(Role.ORGANISER)
    def get(self) -> Named:
        """Download all results."""
        return downloads.club_results_sheet(self.club), self.club.slug


class Ratings(DownloadEndpoint):
    @operation(ANYONE)
    def get(self) -> Named:
        """Download the ratings."""
        return downloads.ratings_sheet(self.club), self.club.slug


class Seating(DownloadEndpoint, TournamentEndpoint):
    @operation(ANYONE)
    def get(self) -> Named:
        """Download a tournament's seating."""
        return downloads.seating_sheet(self.tournament), self.tournament.name


class Results(DownloadEndpoint, TournamentEndpoint):
    @operation(ANYONE)
    def get(self) -> Named:
        """Download a tournament's results."""
        return downloads.results_sheet(self.tournament), self.tournament.name


class Standings(DownloadEndpoint, TournamentEndpoint):
    @operation(ANYONE)
    def get(self) -> Named:
        """Download a tournament's standings."""
        return downloads.standings_sheet(self.tournament), self.tournament.name


class SeasonDownload(DownloadEndpoint):
    def locate(self) -> None:
        self.season = find(self.club.seasons.all(), public_id=self.kwargs["season"])


class SeasonTable(SeasonDownload):
    @operation(ANYONE)
    def get(self) -> Named:
        """Download a season's table."""
        return season_sheet(official_table(self.season)), self.season.name


class RevisionTable(SeasonDownload):
    @operation(ANYONE)
    def get(self) -> Named:
        """Download a revision of a season's table."""
        revision = find(self.season.revisions.all(), number=self.kwargs["number"])
        return season_sheet(frozen_table(revision)), f"{self.season.name} {revision.number}"
