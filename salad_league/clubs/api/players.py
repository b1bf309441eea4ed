from salad_league.clubs.api.base import ClubEndpoint, PlayerEndpoint
from salad_league.clubs.api.inputs import PlayerInput
from salad_league.clubs.api.serializers import NewLinkSerializer, PlayerSerializer
from salad_league.clubs.models import Player, Role
from salad_league.clubs.queries import by_name
from salad_league.clubs.services import links, players
from salad_league.core.api.filters import SearchFilters, matching
from salad_league.core.api.operations import listing, operation


class PlayerList(ClubEndpoint):
    tag = "Players"

    @listing(Role.MEMBER, of=PlayerSerializer, filters=SearchFilters)
    def get(self, search: str = "") -> list[Player]:
        """List players.

        By name. `search` looks at nicknames too.
        """
        return by_name(matching(self.club.players.all(), search))

    @operation(Role.DOOR, takes=PlayerInput, gives=PlayerSerializer, status=201)
    def post(self, name: str, nickname: str = "") -> Player:
        """Add a player.

        Names may repeat.
        """
        return players.add_player(self.club, name, nickname=nickname, by=self.user)


class PlayerLinks(PlayerEndpoint):
    tag = "Players"

    @operation(Role.ORGANISER, gives=NewLinkSerializer, status=201)
    def post(self) -> links.IssuedLink:
        """Issue a private link.

        It acts as this player, in a browser or as a token. Their earlier links go on working.
        """
        return links.issue_link(self.player, by=self.user)

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Revoke the private links of a player."""
        links.revoke_links(self.player, by=self.user)
