from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.api.rules_input import RulesInput
from games.engine.presets import DECK_NAMES, PRESET_NAMES
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.engine.sheet.writing import writing_from_data
from games.models import Dispute, Seat
from games.models.sheet import REASON_LENGTH
from salad_league.core.api.fields import Boolean, Choice, Date, Integer, Text
from salad_league.core.api.paging import PageQuery
from salad_league.core.api.serializers import Input
from salad_league.core.text import tidy

MODES = ["recorded"]
PRESETS = list(PRESET_NAMES)


class SeatInput(Input):
    player = Text()

    def to_internal_value(self, data: object) -> object:
        if isinstance(data, dict) and "bot" in data:
            raise ValidationError({"bot": [_("Bots cannot play yet. Seat a player.")]})
        return super().to_internal_value(data)


class GameInput(RulesInput):
    mode = Choice(MODES, required=False, help_text="Online play is not offered yet.")
    seats = serializers.ListField(child=SeatInput(), help_text="Clockwise from the first dealer.")
    played_on = Date(required=False, help_text="Today if left out.")
    rated = Boolean(default=True, help_text="Whether it counts for the ratings.")


class ReasonInput(Input):
    reason = Text(
        required=False,
        allow_blank=True,
        max_length=REASON_LENGTH,
        help_text="Needed to change a game that has an outcome, to overrule, and for a revoke.",
    )


class EditInput(ReasonInput):
    version = Integer(required=False, allow_null=True, help_text="The game's, as you last saw it.")


class ScoreInput(EditInput):
    overrule = Boolean(default=False, help_text="Accept what the deck's checks refuse.")


class WritingInput(Input):
    """Exactly one of `counts`, `points` and `revoke`."""

    one_of = ("counts", "points", "revoke")

    counts = serializers.DictField(
        child=serializers.ListField(child=Integer()),
        required=False,
        help_text="For each of the hand's categories, how many each seat took.",
    )
    points = serializers.ListField(child=Integer(), required=False, help_text="In seat order.")
    revoke = Integer(required=False, help_text="The desk's ruling against this seat, from 0.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        written = {name: attrs.pop(name) for name in self.one_of if name in attrs}
        return attrs | {"writing": writing_from_data(written)}


class HandInput(WritingInput, ScoreInput):
    """Exactly one of `counts`, `points` and `revoke`."""


class ResultInput(ScoreInput):
    totals = serializers.ListField(child=Integer(), help_text="In seat order.")


class VoidInput(EditInput):
    reason = Text(max_length=REASON_LENGTH)


class ConfirmationInput(Input):
    revision = Integer(required=False, allow_null=True, help_text="Of the result that you saw.")


class ObjectionInput(Input):
    note = Text(
        max_length=REASON_LENGTH, help_text="What is wrong. Anyone who sees the game can read it."
    )


class SettlementInput(ReasonInput):
    accept = Boolean(help_text="Take the other version, or set it aside and keep what stands.")


class PadInput(Input):
    rules = Choice(PRESETS)
    deck = Choice(list(DECK_NAMES), required=False, help_text="`standard` if left out.")
    dampened = Boolean(required=False, help_text="Whether a combined hand counts a fifth.")
    names = serializers.ListField(
        child=Text(max_length=Seat.name.field.max_length),
        min_length=MIN_PLAYERS,
        max_length=MAX_PLAYERS,
        help_text="Clockwise from the first dealer.",
    )

    def validate_names(self, names: list[str]) -> list[str]:
        if len({tidy(name).casefold() for name in names}) < len(names):
            raise ValidationError(_("Two players have the same name. Add an initial to one."))
        return names


class DisputeFilters(PageQuery):
    status = Choice(Dispute.Status.choices, required=False)
