"""The routes of a player that must know of their entries."""

from salad_league.clubs.access import Access
from salad_league.clubs.api.base import ClubEndpoint, PlayerEndpoint
from salad_league.clubs.api.inputs import PlayerInput
from salad_league.clubs.api.serializers import PlayerDetailSerializer
from salad_league.clubs.models import Player, Role
from salad_league.clubs.services import players
from salad_league.core.api.operations import ANY_TOKEN, ANYONE, operation
from tournaments.api.serializers import OwnAccessSerializer
from tournaments.services import roster


class OwnAccess(ClubEndpoint):
    tag = "Clubs"

    @operation(ANY_TOKEN, gives=OwnAccessSerializer)
    def get(self) -> Access:
        """Get your role and player.

        And where that player sits now.
        """
        return self.access


class PlayerDetail(PlayerEndpoint):
    tag = "Players"

    @operation(ANYONE, gives=PlayerDetailSerializer)
    def get(self) -> Player:
        """Get a player."""
        return self.player

    @operation(Role.ORGANISER, takes=PlayerInput, gives=PlayerDetailSerializer)
    def patch(self, **changes: str) -> Player:
        """Rename a player."""
        return players.update_player(self.player, by=self.user, **changes)

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Delete a player.

        Their entries go too. One who has been seated is 409.
        """
        roster.delete_player(self.player, by=self.user)
