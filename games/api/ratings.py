from django.db.models import QuerySet

from games.api.serializers import RatingChangeSerializer, RatingSerializer, RatingStatusSerializer
from games.models import Rating, RatingChange
from games.queries.ratings import catching_up, changes_of, club_ratings
from games.services.ratings import rebuild_ratings
from salad_league.clubs.api.base import ClubEndpoint, PlayerEndpoint
from salad_league.clubs.models import Role
from salad_league.core.api.operations import ANYONE, listing, operation


class RatingList(ClubEndpoint):
    tag = "Ratings"

    @listing(ANYONE, of=RatingSerializer)
    def get(self) -> QuerySet[Rating]:
        """List ratings.

        Everyone with a rated game, the best first. `ratings/status/` says if they are current.
        """
        return club_ratings(self.club)


class RatingStatus(ClubEndpoint):
    tag = "Ratings"

    @operation(ANYONE, gives=RatingStatusSerializer)
    def get(self) -> dict[str, bool]:
        """Get the status of the ratings."""
        return {"ratings_catching_up": catching_up(self.club)}


class Rebuild(ClubEndpoint):
    tag = "Ratings"

    @operation(Role.ORGANISER, status=202)
    def post(self) -> None:
        """Rebuild the ratings.

        A worker replays every confirmed result.
        """
        rebuild_ratings(self.club, by=self.user)


class RatingHistory(PlayerEndpoint):
    tag = "Ratings"

    @listing(ANYONE, of=RatingChangeSerializer)
    def get(self) -> QuerySet[RatingChange]:
        """List the rating changes of a player.

        The latest first.
        """
        return changes_of(self.player)
