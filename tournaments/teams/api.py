from salad_league.core.api.operations import ANYONE, listing
from tournaments.common.api import TournamentEndpoint
from tournaments.groups.api import TAG
from tournaments.groups.serializers import NetFilters
from tournaments.seasons.api import SeasonEndpoint
from tournaments.seasons.queries.table import official_table
from tournaments.teams.queries import TeamRow, team_table
from tournaments.teams.serializers import NightTeamSerializer, SeasonTeamSerializer


class NightTeams(TournamentEndpoint):
    tag = TAG

    @listing(ANYONE, of=NightTeamSerializer, filters=NetFilters)
    def get(self, net: bool | None = None) -> list[TeamRow]:
        """List a tournament's teams.

        The best first, and then those with fewer than `team_counts` ranked players.
        """
        return team_table(self.tournament, net=net).rows


class SeasonTeams(SeasonEndpoint):
    tag = TAG

    @listing(ANYONE, of=SeasonTeamSerializer)
    def get(self) -> list[TeamRow]:
        """List a season's teams.

        It adds up the nights that count. Once it is closed, this is its latest revision.
        """
        return official_table(self.season).teams.rows
