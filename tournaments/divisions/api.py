from salad_league.clubs.models import Role
from salad_league.clubs.queries import players_by_id
from salad_league.core.api.operations import listing, operation
from tournaments.divisions.queries import Move, moves_of
from tournaments.divisions.serializers import DivisionMoveSerializer, MovesInput
from tournaments.divisions.services import make_moves
from tournaments.groups.api import TAG
from tournaments.seasons.api import SeasonEndpoint


class Moves(SeasonEndpoint):
    tag = TAG

    @listing(Role.ORGANISER, of=DivisionMoveSerializer)
    def get(self) -> list[Move]:
        """List who goes up and down.

        In an open season: if it ended now.
        """
        return moves_of(self.season)

    @operation(Role.ORGANISER, takes=MovesInput)
    def post(self, players: list[str] | None = None) -> None:
        """Move players up and down.

        The season must be closed. Its own table keeps the divisions that it had.
        """
        chosen = None if players is None else players_by_id(self.club, players, field="players")
        make_moves(self.season, chosen, by=self.user)
