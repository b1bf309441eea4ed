from salad_league.clubs.api.base import ClubEndpoint
from salad_league.core.api.operations import ANYONE, listing, operation
from tournaments.api import seasons_shapes as shapes
from tournaments.api.base import TournamentEndpoint
from tournaments.queries.seasons_records import RecordRow, Title, club_records, past_champions
from tournaments.queries.seasons_summary import Summary, summary_of


class ClubRecords(ClubEndpoint):
    tag = "Seasons"

    @listing(ANYONE, of=shapes.ClubRecordSerializer)
    def get(self) -> list[RecordRow]:
        """List the club's records."""
        return club_records(self.club)


class Champions(ClubEndpoint):
    tag = "Seasons"

    @listing(ANYONE, of=shapes.TitleSerializer)
    def get(self) -> list[Title]:
        """List past champions.

        Of each closed season, the latest first.
        """
        return past_champions(self.club)


class NightSummary(TournamentEndpoint):
    tag = "Tournaments"

    @operation(ANYONE, gives=shapes.NightSummarySerializer)
    def get(self) -> Summary:
        """Get a tournament's summary."""
        return summary_of(self.tournament)
