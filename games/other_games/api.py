from typing import Any

from games.models import OtherGame
from games.other_games import services
from games.other_games.queries import other_games_of
from games.other_games.serializers import OtherGameInput, OtherGameSerializer
from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.models import Role
from salad_league.core.api.errors import find
from salad_league.core.api.operations import ANYONE, listing, operation


class OtherGameList(ClubEndpoint):
    tag = "Other games"

    @listing(ANYONE, of=OtherGameSerializer)
    def get(self) -> list[OtherGame]:
        """List other games.

        By name, with the retired ones last.
        """
        return other_games_of(self.club)

    @operation(Role.ORGANISER, takes=OtherGameInput, gives=OtherGameSerializer, status=201)
    def post(self, **settings: Any) -> OtherGame:
        """Add an other game.

        Its `id` serves as the `rules` of a tournament, a season or a game.
        """
        return services.create_other_game(self.club, by=self.user, **settings)


class OtherGameDetail(ClubEndpoint):
    tag = "Other games"

    def locate(self) -> None:
        self.game = find(self.club.other_games.all(), public_id=self.kwargs["other_game"])

    @operation(ANYONE, gives=OtherGameSerializer)
    def get(self) -> OtherGame:
        """Get an other game."""
        return self.game

    @operation(Role.ORGANISER, takes=OtherGameInput, gives=OtherGameSerializer)
    def patch(self, **changes: Any) -> OtherGame:
        """Change or retire an other game.

        `high_wins` cannot change once it has a result. A new `total` holds for scores to come.
        """
        return services.update_other_game(self.game, by=self.user, **changes)

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Delete an other game.

        Only while no game, tournament or season is of it.
        """
        services.delete_other_game(self.game, by=self.user)
