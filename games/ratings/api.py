from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.common.api import GameEndpoint, in_full
from games.common.serializers import GameSerializer
from games.models import Game, Ladder, OtherGame, Rating, RatingChange, RatingPreview
from games.other_games.serializers import WhichGame, WhichGameList
from games.profiles.queries import HandCost, Rivalry, hand_costs, record_of
from games.rating_systems.systems import make_system
from games.ratings import serializers, services
from games.ratings.queries import catching_up, changes_of, club_ratings, previews_of, settings_of
from games.ratings.serializers import RatingChangeFilters
from games.ratings.services import rebuild_ratings
from salad_league.clubs.api.base import ClubEndpoint, PlayerEndpoint
from salad_league.clubs.models import Group, Role
from salad_league.core.api.filters import matching
from salad_league.core.api.operations import ANYONE, listing, operation
from salad_league.core.errors import Invalid


class RatingEndpoint(ClubEndpoint):
    tag = "Ratings"


class RatingList(RatingEndpoint):
    @listing(ANYONE, of=serializers.RatingSerializer, filters=serializers.RatingFilters)
    def get(
        self,
        active_only: bool,
        search: str = "",
        game: OtherGame | None = None,
        group: Group | None = None,
    ) -> QuerySet[Rating] | list[Rating]:
        """List ratings.

        Everyone with a rated game, the best first. `ratings/status/` says if they are current.
        """
        ratings = club_ratings(self.club, game, active_only=active_only, group=group)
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
    @operation(ANYONE, query=WhichGame, gives=serializers.RatingSettingsSerializer)
    def get(self, game: OtherGame | None = None) -> Ladder | OtherGame:
        """Get the rating system."""
        return settings_of(self.club, game)

    @operation(
        Role.ORGANISER,
        takes=serializers.RatingSettingsInput,
        query=WhichGame,
        gives=serializers.RatingSettingsSerializer,
    )
    def put(
        self, system: str, game: OtherGame | None = None, **settings: Any
    ) -> Ladder | OtherGame:
        """Choose the rating system.

        A worker restates every rating. Settings that are left out take their defaults.
        """
        chosen = make_system(system, **settings)
        return services.choose_system(self.club, chosen, game, by=self.user)


class PreviewList(RatingEndpoint):
    @listing(Role.ORGANISER, of=serializers.RatingPreviewSerializer, filters=WhichGameList)
    def get(self, game: OtherGame | None = None) -> QuerySet[RatingPreview]:
        """List the rating previews.

        A club has one at most, over all its games.
        """
        return previews_of(self.club, game)

    @operation(
        Role.ORGANISER,
        takes=serializers.PreviewRequestInput,
        query=WhichGame,
        gives=serializers.RatingPreviewSerializer,
        status=202,
    )
    def post(
        self, system: str, fit: bool, k: int | None = None, game: OtherGame | None = None
    ) -> RatingPreview:
        """Preview or fit a rating system.

        A worker works it out, and no rating changes. It replaces any earlier preview.
        """
        if fit and k:
            raise Invalid("invalid", _("Fitting picks K. Leave it out."), field="k")
        chosen = make_system(system, k=k)
        return services.request_preview(self.club, chosen, game, fit=fit, by=self.user)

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
    def post(self, preview: str) -> Ladder | OtherGame:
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
    def get(self, game: str = "", **filters: object) -> QuerySet[RatingChange]:
        """List the rating changes of a player.

        The latest first.
        """
        named = Q(step__game__public_id=game) | Q(other_game__public_id=game)
        return changes_of(self.player).filter(named if game else Q(other_game=None), **filters)


class Opponents(PlayerEndpoint):
    tag = "Ratings"

    @listing(ANYONE, of=serializers.RivalrySerializer, filters=WhichGameList)
    def get(self, game: OtherGame | None = None) -> list[Rivalry]:
        """List the opponents of a player.

        The most often met first.
        """
        return record_of(self.player, game).rivalries


class HandCosts(PlayerEndpoint):
    tag = "Ratings"

    @listing(ANYONE, of=serializers.HandCostSerializer)
    def get(self) -> list[HandCost]:
        """List what each hand costs a player.

        The costliest first, over their latest 200 games that were scored hand by hand.
        """
        return hand_costs(self.player)
