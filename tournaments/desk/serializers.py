"""Describes what to do next, for a program that runs the night."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.scoring.serializers import ReasonInput, WritingInput
from salad_league.clubs.serializers import PlayerRow
from salad_league.core.api.fields import Boolean, Integer, Text
from salad_league.core.api.serializers import Input, Output
from tournaments.rounds.queries.progress import Step

STEPS = [step.value for step in Step]


class MixSerializer(Output):
    sizes = serializers.ListField(child=serializers.IntegerField(), help_text="Send it as `mix`.")
    byes = serializers.IntegerField()


class DroppedSerializer(PlayerRow):
    round = serializers.IntegerField()
    table = serializers.IntegerField()


class DeskSerializer(Output):
    step = serializers.ChoiceField(STEPS)
    round = serializers.IntegerField(
        source="round.number", allow_null=True, help_text="The round that the step is for."
    )
    may_overlap = serializers.BooleanField(help_text="Another can be seated while this is played.")
    off_plan = serializers.BooleanField(help_text="The draft is not what `plan/` says.")
    draw_failing = serializers.BooleanField(help_text="Seating the round keeps failing.")
    present = serializers.IntegerField(help_text="How many are checked in.")
    obstacles = serializers.ListField(
        child=serializers.CharField(),
        help_text="Sentences on teams or divisions that stop seating.",
    )
    mixes = MixSerializer(many=True, help_text="The ways to seat them, the usual one first.")
    tables_moved = serializers.IntegerField(
        allow_null=True, help_text="In a Swiss draft: the furthest anyone sits from their rank."
    )
    dropped = DroppedSerializer(many=True, help_text="Not checked in, and in a game being played.")
    latecomers = PlayerRow(many=True, help_text="Checked in, with no seat in the round in play.")


class PairInput(Input):
    seated = Text(help_text="A player in this game.")
    other = Text(help_text="The player who really had that seat.")


class SwapInput(PairInput, ReasonInput):
    pass


class NumberedHandInput(WritingInput):
    number = Integer(help_text="From 1.")


class ChangeInput(ReasonInput):
    """Exactly one of `totals`, `hands`, `void` and `swap`."""

    one_of = ("totals", "hands", "void", "swap")

    totals = serializers.ListField(child=Integer(), required=False)
    hands = serializers.ListField(child=NumberedHandInput(), required=False, allow_empty=False)
    void = Boolean(required=False)
    swap = PairInput(required=False)
    overrule = Boolean(default=False, help_text="Accept what the deck's checks refuse.")

    def validate_hands(self, hands: list[dict[str, Any]]) -> list[dict[str, Any]]:
        if len({hand["number"] for hand in hands}) < len(hands):
            raise ValidationError(_("A hand is given twice."))
        return hands

    def validate_void(self, void: bool) -> bool:
        if not void:
            raise ValidationError(_("This must be true, or left out."))
        return void


class ScoreSerializer(Output):
    player = serializers.CharField(
        source="player.public_id", allow_null=True, help_text="Null for a bot."
    )
    name = serializers.CharField()
    total = serializers.IntegerField(allow_null=True, help_text="Null with no result.")
    place = serializers.IntegerField(allow_null=True, help_text="Null unless the result counts.")


class MoveSerializer(PlayerRow):
    before = serializers.IntegerField(allow_null=True, help_text="A rank, or null for none.")
    after = serializers.IntegerField(allow_null=True)


class ChangePreviewSerializer(Output):
    before = ScoreSerializer(many=True, help_text="In seat order.")
    after = ScoreSerializer(many=True)
    moves = MoveSerializer(
        many=True, help_text="Everyone whose rank in the standings would change."
    )
    in_tournament = serializers.BooleanField()
    replaces_totals = serializers.BooleanField(
        help_text="The hands would count in place of totals that were entered directly."
    )
