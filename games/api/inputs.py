from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.api.rules_input import RulesInput
from games.engine.presets import DECK_NAMES, PRESET_NAMES
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.engine.sheet.writing import writing_from_data
from games.models import Dispute, Seat
from games.models.online import DAY, SHORTEST_CLOCK
from games.models.sheet import REASON_LENGTH
from salad_league.core.api.fields import Boolean, Choice, Date, Integer, Text
from salad_league.core.api.paging import PageQuery
from salad_league.core.api.serializers import Input
from salad_league.core.text import name_key

MODES = ["recorded", "online"]
PRESETS = list(PRESET_NAMES)


def clock_field() -> Integer:
    return Integer(
        required=False,
        allow_null=True,
        min_value=SHORTEST_CLOCK,
        max_value=DAY,
        help_text="Seconds for a turn in an online game. No limit if left out.",
    )


class SeatInput(Input):
    """Exactly one of `player` and `bot`."""

    one_of = ("player", "bot")

    player = Text(required=False)
    bot = Choice(Seat.Level.choices, required=False, help_text="Only in an online game.")


class GameInput(RulesInput):
    mode = Choice(MODES, required=False, help_text="`recorded` if left out.")
    seats = serializers.ListField(child=SeatInput(), help_text="Clockwise from the first dealer.")
    played_on = Date(required=False, help_text="Today if left out.")
    rated = Boolean(default=True, help_text="Whether it counts for the ratings. Never with a bot.")
    clock = clock_field()

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs.get("mode") == "online":
            if "played_on" in attrs:
                raise ValidationError({"played_on": [_("An online game is played today.")]})
            return attrs
        online_only = [_("This needs the mode “online”.")]
        for position, seat in enumerate(attrs["seats"]):
            if "bot" in seat:
                raise ValidationError({f"seats[{position}].bot": online_only})
        if attrs.get("clock") is not None:
            raise ValidationError({"clock": online_only})
        return attrs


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


class ReplacingInput(Input):
    replace_totals = Boolean(
        default=False, help_text="Let the hands count in place of confirmed totals that differ."
    )


class HandInput(WritingInput, ScoreInput, ReplacingInput):
    """Exactly one of `counts`, `points` and `revoke`."""


class ResultInput(ScoreInput):
    totals = serializers.ListField(child=Integer(), help_text="In seat order.")
    swept = Boolean(
        required=False, help_text="With false, totals that only a sweep explains are refused."
    )


class VoidInput(EditInput):
    reason = Text(max_length=REASON_LENGTH)


class ConfirmationInput(Input):
    revision = Integer(required=False, allow_null=True, help_text="Of the result that you saw.")


class ObjectionInput(Input):
    note = Text(
        max_length=REASON_LENGTH, help_text="What is wrong. Anyone who sees the game can read it."
    )


class SettlementInput(ReasonInput, ReplacingInput):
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
        if len({name_key(name) for name in names}) < len(names):
            raise ValidationError(_("Two players have the same name. Add an initial to one."))
        return names


class DisputeFilters(PageQuery):
    status = Choice(Dispute.Status.choices, required=False)
