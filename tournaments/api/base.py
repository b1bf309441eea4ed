from salad_league.clubs.api.base import ClubEndpoint
from salad_league.core.api.errors import find


class TournamentEndpoint(ClubEndpoint):
    def locate(self) -> None:
        self.tournament = find(self.club.tournaments.all(), public_id=self.kwargs["tournament"])
