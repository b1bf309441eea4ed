from salad_league.clubs.api.base import ClubEndpoint, PlayerEndpoint
from salad_league.clubs.api.inputs import PlayerFilters, PlayerInput
from salad_league.clubs.api.serializers import PlayerSerializer
from salad_league.clubs.models import Player, Role
from salad_league.clubs.queries import by_name
from salad_league.clubs.services import players
from salad_league.core.api.operations import ANYONE, listing, operation
from salad_league.core.text import name_key


class PlayerList(ClubEndpoint):
    tag = "Players"

    @listing(Role.MEMBER, of=PlayerSerializer, filters=PlayerFilters)
    def get(self, search: str = "") -> list[Player]:
        """List players.

        By name.
        """
        sought = name_key(search)
        return by_name(p for p in self.club.players.all() if sought in name_key(str(p)))

    @operation(Role.DOOR, takes=PlayerInput, gives=PlayerSerializer, status=201)
    def post(self, name: str, nickname: str = "") -> Player:
        """Add a player.

        Names may repeat.
        """
        return players.add_player(self.club, name, nickname=nickname, by=self.user)


class PlayerDetail(PlayerEndpoint):
    tag = "Players"

    @operation(ANYONE, gives=PlayerSerializer)
    def get(self) -> Player:
        """Get a player."""
        return self.player

    @operation(Role.ORGANISER, takes=PlayerInput, gives=PlayerSerializer)
    def patch(self, **changes: str) -> Player:
        """Rename a player."""
        return players.update_player(self.player, by=self.user, **changes)
