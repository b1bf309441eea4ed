"""Serves the figures at the head of a player's page."""

from games.profiles.queries import moments_of, record_of
from games.profiles.serializers import ProfileSerializer
from games.ratings.queries import rank_of, rating_of
from salad_league.clubs.api.base import PlayerEndpoint
from salad_league.core.api.operations import ANYONE, operation


class Profile(PlayerEndpoint):
    tag = "Ratings"

    @operation(ANYONE, gives=ProfileSerializer)
    def get(self) -> dict[str, object]:
        """Get the profile of a player."""
        rating = rating_of(self.player)
        return {
            "player": self.player,
            "record": record_of(self.player),
            "rating": rating,
            "rank": rank_of(rating) if rating else None,
            "best": max(moments_of(self.player), key=lambda moment: moment.rating, default=None),
        }
