from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.common.queries import result_of, standing_result
from games.engine.presets import PRESET_NAMES
from games.models import Game, Result
from games.models.online import DAY, MIN_TURN_SECONDS
from games.online.queries.visibility import hides_hands
from games.scoring.queries.sheets import RecordedHand, add_up, sheet_of
from salad_league.core.api.fields import Integer
from salad_league.core.api.serializers import Output, PublicOutput

_TEXTS_OR_NULLS = serializers.ListField(child=serializers.CharField(allow_null=True))
PRESETS = list(PRESET_NAMES)


def is_hidden(output: Output, game: Game) -> bool:
    # An endpoint that is reached by a table's code has no access, and the code opens no seat.
    view = output.context.get("view")
    return hides_hands(game, getattr(view, "access", None), getattr(view, "program", ""))


class HandSerializer(Output):
    number = serializers.IntegerField()
    counts = serializers.DictField(
        child=serializers.ListField(child=serializers.IntegerField()), allow_null=True
    )
    points = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="What it scored. It was written as points if `counts` and `revoke` are null.",
    )
    revoke = serializers.IntegerField(allow_null=True, help_text="The seat ruled against.")
    overruled = serializers.BooleanField()
    by_desk = serializers.BooleanField(help_text="Then only the desk can change it.")


class ResultSerializer(Output):
    revision = serializers.IntegerField()
    status = serializers.ChoiceField(Result.Status.choices)
    totals = serializers.ListField(child=serializers.IntegerField())
    entered_as = serializers.ChoiceField(Result.Source.choices, source="source")
    overruled = serializers.BooleanField()
    reason = serializers.CharField()
    created_at = serializers.DateTimeField()


class GameSummarySerializer(PublicOutput):
    status = serializers.ChoiceField(Game.Status.choices)
    version = serializers.IntegerField()
    mode = serializers.ChoiceField(Game.Mode.choices)
    rules = serializers.CharField(source="rules_key", allow_null=True)
    deck = serializers.CharField(source="rules.deck", allow_null=True)
    dampened = serializers.BooleanField(source="rules.dampened", allow_null=True)
    ruleset = serializers.CharField(
        source="ruleset.digest", allow_null=True, help_text="The rules in full: `rules/{digest}/`."
    )
    played_on = serializers.DateField()
    play_by = serializers.DateField(allow_null=True, help_text="In a home league.")
    own_day = serializers.DateField(allow_null=True, help_text="As its table agreed or reported.")
    rated = serializers.BooleanField()
    tournament = serializers.SerializerMethodField()
    round = serializers.IntegerField(source="round_number", allow_null=True)
    table = serializers.IntegerField(source="table_number", allow_null=True)
    players = serializers.SerializerMethodField()
    names = serializers.SerializerMethodField()
    bots = serializers.SerializerMethodField(help_text="Each seat's level, or null for a person.")
    stand_ins = serializers.SerializerMethodField(help_text="Those of `players` not ranked.")
    totals = serializers.SerializerMethodField(help_text="Null unless the game is confirmed.")

    def get_tournament(self, game: Game) -> str | None:
        return game.tournament_key or None

    @extend_schema_field(_TEXTS_OR_NULLS)
    def get_players(self, game: Game) -> list[str | None]:
        return [seat.player.public_id if seat.player else None for seat in game.seats.all()]

    def get_names(self, game: Game) -> list[str]:
        return [str(seat) for seat in game.seats.all()]

    @extend_schema_field(_TEXTS_OR_NULLS)
    def get_bots(self, game: Game) -> list[str | None]:
        return [seat.bot or None for seat in game.seats.all()]

    def get_stand_ins(self, game: Game) -> list[str]:
        return [s.player.public_id for s in game.seats.all() if s.player and not s.ranked]

    def get_totals(self, game: Game) -> list[int] | None:
        is_confirmed = game.status == Game.Status.CONFIRMED
        return result.totals if is_confirmed and (result := result_of(game)) else None


class GameSerializer(GameSummarySerializer):
    hands = serializers.SerializerMethodField(
        help_text="Those so far. In a duplicate round in play, only its table sees them."
    )
    running_totals = serializers.SerializerMethodField(help_text="The sum of `hands`.")
    waiting_result = serializers.SerializerMethodField(help_text="Sent in, and not yet confirmed.")

    @extend_schema_field(HandSerializer(many=True))
    def get_hands(self, game: Game) -> Any:
        hands = self._sheet(game).items()
        rows = [{"number": number, **vars(hand), **hand.as_written} for number, hand in hands]
        return HandSerializer(rows, many=True).data

    def get_running_totals(self, game: Game) -> list[int]:
        return add_up(self._sheet(game).values()) or [0] * len(game.seats.all())

    def _sheet(self, game: Game) -> dict[int, RecordedHand]:
        return {} if is_hidden(self, game) else sheet_of(game)

    @extend_schema_field(ResultSerializer(allow_null=True))
    def get_waiting_result(self, game: Game) -> Any:
        is_waiting = game.status == Game.Status.SUBMITTED
        return ResultSerializer(standing_result(game)).data if is_waiting else None


def clock_field() -> Integer:
    return Integer(
        required=False,
        allow_null=True,
        min_value=MIN_TURN_SECONDS,
        max_value=DAY,
        help_text="Seconds for a turn in an online game. No limit if left out.",
    )
