from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.api.inputs import ReasonInput, WritingInput
from games.api.rules_input import RulesInput
from salad_league.clubs.models import Player
from salad_league.core.api.fields import Boolean, Choice, Integer, Text
from salad_league.core.api.serializers import Input, ModelInput
from tournaments.api.round_shapes import DrawInput
from tournaments.models import Penalty, Tournament
from tournaments.models.tournament import MOST_ROUNDS
from tournaments.ranking.standings import MEASURES
from tournaments.seating.sizes import LARGEST_TABLE, SMALLEST_TABLE


class TournamentInput(RulesInput, ModelInput):
    rounds = Integer(source="planned_rounds", min_value=1, max_value=MOST_ROUNDS, required=False)
    table_sizes = serializers.ListField(
        child=Integer(min_value=SMALLEST_TABLE, max_value=LARGEST_TABLE),
        allow_empty=False,
        required=False,
        help_text="The sizes allowed, the preferred one first.",
    )
    measures = serializers.ListField(
        child=Choice(list(MEASURES)),
        allow_empty=False,
        required=False,
        help_text="What ranks the players, then what breaks ties.",
    )

    class Meta:
        model = Tournament
        fields = [
            "name",
            "rules",
            "deck",
            "dampened",
            "rounds",
            "starts_at",
            "venue",
            "description",
            "registration",
            "registration_opens_at",
            "registration_closes_at",
            "capacity",
            "table_sizes",
            "table_count",
            "format",
            "swiss_reach",
            "top_cut",
            "round_minutes",
            "measures",
            "missed_round_charge",
            "rated",
        ]


class TournamentChangeInput(TournamentInput):
    confirm = Boolean(required=False, help_text="Move it in spite of a 409 `confirm_move`.")

    class Meta(TournamentInput.Meta):
        fields = [*TournamentInput.Meta.fields, "confirm"]


class EntryInput(Input):
    """Exactly one of `player` and `name`."""

    one_of = ("player", "name")

    player = Text(required=False, help_text="One of the club's players.")
    name = Text(required=False, help_text="In place of `player`: adds a new player.")
    nickname = Text(required=False, help_text="With `name`, to tell namesakes apart.")
    check_in = Boolean(default=False, help_text="Check them in too, unless they must wait.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "player" in attrs and "nickname" in attrs:
            raise ValidationError({"nickname": [_("Give this only with a new name.")]})
        return attrs


class CheckInInput(Input):
    over_capacity = Boolean(default=False, help_text="Let them in though every place is taken.")


class GuestInput(ModelInput):
    player = Text(required=False, help_text="Which of the club's players of that name is meant.")

    class Meta:
        model = Player
        fields = ["name", "nickname", "player"]


class RegistrationInput(Input):
    cancel_secret = Text(required=False, help_text="Of a guest entry that is yours, to keep it.")


class CancellationInput(Input):
    cancel_secret = Text()


class PenaltyInput(ModelInput):
    entry = Text()

    class Meta:
        model = Penalty
        fields = ["entry", "points", "reason"]


class RoundInput(DrawInput):
    overlap = Boolean(default=False, help_text="Seat it while earlier rounds are still in play.")
    tables = serializers.ListField(
        child=serializers.ListField(child=Text()),
        required=False,
        help_text="To type a round in: each table's players, clockwise from the first dealer.",
    )
    byes = serializers.ListField(
        child=Text(), required=False, help_text="With `tables`: the players who sat it out."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "byes" in attrs and "tables" not in attrs:
            raise ValidationError({"byes": [_("Give the tables too, or leave this out.")]})
        if "tables" in attrs and (drawn := sorted(attrs.keys() & {"format", "mix"})):
            raise ValidationError({drawn[0]: [_("Leave this out when you give the tables.")]})
        return attrs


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
