from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.models import RatingChange, RatingPreview
from games.models.rating_settings import Configured, RatingSystem
from games.other_games.serializers import WhichGame
from games.rating_systems.elo import MAX_K
from games.rating_systems.skill import SETTLING_GAMES
from games.ratings.explanations import explain
from games.ratings.queries import restated
from salad_league.clubs.api.filters import GroupId, RowId
from salad_league.clubs.serializers import PlayerRow
from salad_league.core.api.fields import Boolean, Choice, Integer, Text
from salad_league.core.api.filters import PeriodFilters, SearchFilters, Since, Until
from salad_league.core.api.serializers import Input, Output, PublicOutput


class WhichRatings(WhichGame):
    group = GroupId()


class RatingFilters(WhichRatings, SearchFilters):
    active_only = serializers.BooleanField(default=False, help_text="As the ratings page has it.")


class PreviewRequestInput(Input):
    system = Choice(RatingSystem.choices)
    k = Integer(required=False, min_value=1, max_value=MAX_K, help_text="For `elo`; 16 by default.")
    fit = Boolean(default=False, help_text="Pick the settings that forecast past games best.")


class RatingSettingsInput(Input):
    system = Choice(RatingSystem.choices)
    k = Integer(required=False, allow_null=True, help_text=f"For `elo`: 1 to {MAX_K}.")
    scale = serializers.FloatField(
        required=False, allow_null=True, help_text="For `salad`: 0.5, 1, 2 or 4."
    )
    gap = Boolean(required=False, allow_null=True, help_text="For `salad`.")


class ApplyPreviewInput(Input):
    preview = Text(help_text="The `id` of the preview that you saw.")


class RatedInput(Input):
    rated = Boolean()


class RatingStatusSerializer(Output):
    ratings_catching_up = serializers.BooleanField(
        help_text="True until a worker has rated every confirmed result."
    )


class RatingSettingsSerializer(Output):
    system = serializers.ChoiceField(RatingSystem.choices)
    k = serializers.SerializerMethodField(help_text="Null unless the system is `elo`.")
    scale = serializers.SerializerMethodField(help_text="Null unless the system is `salad`.")
    gap = serializers.SerializerMethodField(help_text="Whether newcomers start below 1500.")

    def get_k(self, row: Configured) -> int | None:
        return getattr(row.formula, "k", None)

    def get_scale(self, row: Configured) -> float | None:
        return getattr(row.formula, "scale", None)

    def get_gap(self, row: Configured) -> bool | None:
        return getattr(row.formula, "gap", None)


class RestatedSerializer(PlayerRow):
    rank_now = serializers.IntegerField()
    rating_now = serializers.FloatField()
    rank = serializers.IntegerField()
    rating = serializers.FloatField()


class RatingPreviewSerializer(PublicOutput, RatingSettingsSerializer):
    fit = serializers.BooleanField()
    ready = serializers.BooleanField(help_text="Until then it has no figures, nor fitted settings.")
    games = serializers.IntegerField()
    log_loss_now = serializers.FloatField(source="loss_now", allow_null=True)
    log_loss = serializers.FloatField(source="loss", allow_null=True, help_text="Lower is better.")
    later_log_loss_now = serializers.FloatField(source="later_loss_now", allow_null=True)
    later_log_loss = serializers.FloatField(
        source="later_loss",
        allow_null=True,
        help_text="Judges a fit: fitted to the earlier half of the games, and tried on the later.",
    )
    ratings = serializers.SerializerMethodField(help_text="Of the active players.")

    @extend_schema_field(RestatedSerializer(many=True))
    def get_ratings(self, preview: RatingPreview) -> Any:
        return RestatedSerializer(restated(preview), many=True).data


class MeasuredSerializer(Output):
    uncertainty = serializers.FloatField(
        allow_null=True, help_text="Two standard deviations. Null with `elo`."
    )
    provisional = serializers.BooleanField(help_text=f"With under {SETTLING_GAMES} rated games.")


class RatingSerializer(PlayerRow, MeasuredSerializer):
    rank = serializers.IntegerField(help_text="Among those listed, before any `search`.")
    rating = serializers.FloatField()
    games = serializers.IntegerField()
    last_played = serializers.DateField()
    active = serializers.BooleanField(help_text="Played within a year of the club's latest game.")


class ChangePartSerializer(Output):
    kind = serializers.CharField(help_text="`game`, `recentring` or `winner`.")
    points = serializers.FloatField()
    why = serializers.CharField(help_text="In a player's words.")


class RatingChangeSerializer(MeasuredSerializer):
    game = serializers.CharField(source="step.game.public_id")
    played_on = serializers.DateField(source="step.played_on")
    before = serializers.FloatField()
    change = serializers.FloatField()
    rating = serializers.FloatField(help_text="After the game.")
    performance = serializers.FloatField(help_text="With `elo`, the opponents beaten.")
    games = serializers.IntegerField(help_text="Rated games so far, this one included.")
    parts = serializers.SerializerMethodField(help_text="They add up to `change`.")

    @extend_schema_field(ChangePartSerializer(many=True))
    def get_parts(self, change: RatingChange) -> Any:
        return ChangePartSerializer(explain(change), many=True).data


class RivalrySerializer(Output):
    opponent = serializers.CharField(source="opponent.public_id")
    name = serializers.CharField(source="opponent")
    games = serializers.IntegerField()
    ahead = serializers.IntegerField(help_text="Games in which the player finished ahead.")
    level = serializers.IntegerField()
    behind = serializers.IntegerField()


class HandCostSerializer(Output):
    name = serializers.CharField()
    played = serializers.IntegerField()
    points = serializers.FloatField(help_text="The player's average.")
    club_points = serializers.FloatField(help_text="The average seat's, at the same tables.")
    extra = serializers.FloatField(help_text="The difference.")


class AnyGameId(RowId):
    def run_validation(self, data: Any = serializers.empty) -> Any:
        other_games = self.context["view"].club.other_games.values_list("public_id", flat=True)
        return data if data in other_games else super().run_validation(data)


class RatingChangeFilters(PeriodFilters):
    game = AnyGameId(
        lambda club: club.games.all(),
        help_text="One of `games/`, or of `other-games/`. Without it, all of Canadian Salad.",
    )
    since = Since("step__played_on")
    until = Until("step__played_on")
