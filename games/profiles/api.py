"""Serves the figures at the head of a player's page."""

from games.models import OtherGame
from games.other_games.serializers import WhichGame
from games.profiles.queries import moments_of, record_of
from games.profiles.serializers import ProfileSerializer
from games.ratings.queries import rank_of, rating_of
from salad_league.clubs.api.base import PlayerEndpoint
from salad_league.core.api.operations import ANYONE, operation


class Profile(PlayerEndpoint):
    tag = "Ratings"

    @operation(ANYONE, query=WhichGame, gives=ProfileSerializer)
    def get(self, game: OtherGame | None = None) -> dict[str, object]:
        """Get the profile of a player."""
        rating = rating_of(self.player, game)
        return {
            "player": self.player,
            "record": record_of(self.player, game),
            "rating": rating,
            "rank": rank_of(rating) if rating else None,
            "best": max(
                moments_of(self.player, game), key=lambda moment: moment.rating, default=None
            ),
        }
