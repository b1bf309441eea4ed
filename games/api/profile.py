"""The figures at the head of a player's page."""

from rest_framework import serializers

from games.queries.profile import moments_of, record_of
from games.queries.ratings import rank_of, rating_of
from salad_league.clubs.api.base import PlayerEndpoint
from salad_league.clubs.api.serializers import PlayerRow
from salad_league.core.api.operations import ANYONE, operation


class ProfileSerializer(PlayerRow):
    games = serializers.IntegerField(
        source="record.games", help_text="Confirmed, rated or not, except as a stand-in."
    )
    wins = serializers.IntegerField(source="record.wins", help_text="Shared ones too.")
    rating = serializers.FloatField(source="rating.rating", allow_null=True)
    rank = serializers.IntegerField(allow_null=True, help_text="Among the active, if they are one.")
    best_rating = serializers.FloatField(source="best.rating", allow_null=True)
    best_rating_on = serializers.DateField(source="best.day", allow_null=True)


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
