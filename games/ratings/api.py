from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.common.api import GameEndpoint, in_full
from games.common.serializers import GameSerializer
from games.models import Game, Ladder, Rating, RatingChange, RatingPreview
from games.profiles.queries import HandCost, Rivalry, hand_costs, record_of
from games.rating_systems.systems import make_system
from games.ratings import serializers, services
from games.ratings.queries import catching_up, changes_of, club_ratings, ladder_of
from games.ratings.serializers import RatingChangeFilters
from games.ratings.services import rebuild_ratings
from salad_league.clubs.api.base import ClubEndpoint, PlayerEndpoint
from salad_league.clubs.models import Role
from salad_league.core.api.filters import matching
from salad_league.core.api.operations import ANYONE, listing, operation
from salad_league.core.errors import Invalid


class RatingEndpoint(ClubEndpoint):
    tag = "Ratings"


class RatingList(RatingEndpoint):
    @listing(ANYONE, of=serializers.RatingSerializer, filters=serializers.RatingFilters)
    def get(self, active_only: bool, search: str = "") -> QuerySet[Rating] | list[Rating]:
        """List ratings.

        Everyone with a rated game, the best first. `ratings/status/` says if they are current.
        """
        ratings = club_ratings(self.club, active_only=active_only)
        return matching(ratings, search, "player") if search else ratings


class RatingStatus(RatingEndpoint):
    @operation(ANYONE, gives=serializers.RatingStatusSerializer)
    def get(self) -> dict[str, bool]:
        """Get the status of the ratings."""
        return {"ratings_catching_up": catching_up(self.club)}


class Rebuild(RatingEndpoint):
    @operation(Role.ORGANISER, status=202)
    def post(self) -> None:
        """Rebuild the ratings.

        A worker replays every confirmed result.
        """
        rebuild_ratings(self.club, by=self.user)


class RatingSettings(RatingEndpoint):
    @operation(ANYONE, gives=serializers.RatingSettingsSerializer)
    def get(self) -> Ladder:
        """Get the rating system."""
        return ladder_of(self.club)

    @operation(
        Role.ORGANISER,
        takes=serializers.RatingSettingsInput,
        gives=serializers.RatingSettingsSerializer,
    )
    def put(self, system: str, **settings: Any) -> Ladder:
        """Choose the rating system.

        A worker restates every rating. Settings that are left out take their defaults.
        """
        chosen = make_system(system, **settings)
        return services.choose_system(self.club, chosen, by=self.user)


class PreviewList(RatingEndpoint):
    @listing(Role.ORGANISER, of=serializers.RatingPreviewSerializer)
    def get(self) -> QuerySet[RatingPreview]:
        """List the rating previews.

        A club has one at most.
        """
        return RatingPreview.objects.filter(club=self.club).order_by("pk")

    @operation(
        Role.ORGANISER,
        takes=serializers.PreviewRequestInput,
        gives=serializers.RatingPreviewSerializer,
        status=202,
    )
    def post(self, system: str, fit: bool, k: int | None = None) -> RatingPreview:
        """Preview or fit a rating system.

        A worker works it out, and no rating changes. It replaces any earlier preview.
        """
        if fit and k:
            raise Invalid("invalid", _("Fitting picks K. Leave it out."), field="k")
        chosen = make_system(system, k=k)
        return services.request_preview(self.club, chosen, fit=fit, by=self.user)

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Discard the rating preview."""
        services.discard_preview(self.club)


class ApplyPreview(RatingEndpoint):
    @operation(
        Role.ORGANISER,
        takes=serializers.ApplyPreviewInput,
        gives=serializers.RatingSettingsSerializer,
    )
    def post(self, preview: str) -> Ladder:
        """Adopt the settings of a rating preview.

        A worker restates every rating.
        """
        return services.apply_preview(self.club, preview, by=self.user)


class GameRated(GameEndpoint):
    @operation(Role.ORGANISER, takes=serializers.RatedInput, gives=GameSerializer)
    def put(self, rated: bool) -> Game:
        """Say whether a game is rated.

        A tournament's games follow its own `rated`.
        """
        return in_full(services.set_game_rated(self.game, rated, by=self.user))


class RatingHistory(PlayerEndpoint):
    tag = "Ratings"

    @listing(ANYONE, of=serializers.RatingChangeSerializer, filters=RatingChangeFilters)
    def get(self, **filters: object) -> QuerySet[RatingChange]:
        """List the rating changes of a player.

        The latest first.
        """
        return changes_of(self.player).filter(**filters)


class Opponents(PlayerEndpoint):
    tag = "Ratings"

    @listing(ANYONE, of=serializers.RivalrySerializer)
    def get(self) -> list[Rivalry]:
        """List the opponents of a player.

        The most often met first.
        """
        return record_of(self.player).rivalries


class HandCosts(PlayerEndpoint):
    tag = "Ratings"

    @listing(ANYONE, of=serializers.HandCostSerializer)
    def get(self) -> list[HandCost]:
        """List what each hand costs a player.

        The costliest first, over their latest 200 games that were scored hand by hand.
        """
        return hand_costs(self.player)
