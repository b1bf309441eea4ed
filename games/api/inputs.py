from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.api.rules_input import RulesInput
from games.models import Game
from games.models.sheet import REASON_LENGTH
from salad_league.core.api.fields import Boolean, Choice, Date, Integer, Text
from salad_league.core.api.paging import PageQuery
from salad_league.core.api.serializers import Input

MODES = ["recorded"]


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


class EditInput(Input):
    version = Integer(required=False, allow_null=True, help_text="The game's, as you last saw it.")
    reason = Text(
        required=False,
        allow_blank=True,
        max_length=REASON_LENGTH,
        help_text="Needed to change a game that has an outcome, and to overrule.",
    )


class ScoreInput(EditInput):
    overrule = Boolean(default=False, help_text="Accept what the deck's checks refuse.")


class HandInput(ScoreInput):
    counts = serializers.DictField(
        child=serializers.ListField(child=Integer()),
        help_text="For each of the hand's categories, how many each seat took.",
    )


class ResultInput(ScoreInput):
    totals = serializers.ListField(child=Integer(), help_text="In seat order.")


class VoidInput(EditInput):
    reason = Text(max_length=REASON_LENGTH)


class GameFilters(PageQuery):
    player = Text(required=False, help_text="Only games that seat this player.")
    status = Choice(Game.Status.choices, required=False)
