from games.models import OtherGame
from games.other_games.serializers import WhichGame, WhichGameList
from salad_league.clubs.api.base import ClubEndpoint, PlayerEndpoint
from salad_league.clubs.models import Role
from salad_league.core.api.operations import listing, operation
from tournaments.groups.api import TAG
from tournaments.handicaps import serializers, services
from tournaments.handicaps.queries import HandicapRow, handicap_rows


class HandicapEndpoint(ClubEndpoint):
    tag = TAG


class HandicapList(HandicapEndpoint):
    @listing(Role.ORGANISER, of=serializers.HandicapRowSerializer, filters=WhichGameList)
    def get(self, game: OtherGame | None = None) -> list[HandicapRow]:
        """List handicaps.

        Each player's, with the one that their past games propose.
        """
        return handicap_rows(self.club, game)


class Proposals(HandicapEndpoint):
    @operation(Role.ORGANISER, query=WhichGame)
    def post(self, game: OtherGame | None = None) -> None:
        """Accept the proposed handicaps."""
        services.accept_proposals(self.club, game, by=self.user)


class PlayerHandicap(HandicapEndpoint, PlayerEndpoint):
    @operation(
        Role.ORGANISER,
        query=WhichGame,
        takes=serializers.HandicapInput,
        gives=serializers.HandicapSerializer,
    )
    def put(self, points: int, game: OtherGame | None = None) -> HandicapRow:
        """Set a player's handicap.

        It holds for the tournaments that have not begun. 0 takes it away.
        """
        own = {self.player: points}
        services.set_handicaps(self.club, game, own, by=self.user)
        return HandicapRow(self.player, points)
