"""Defines what the API takes and gives for other games, including the choice of one."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from games.house_rules.serializers import RulesInput, take_rules
from games.models import OtherGame
from games.models.other_games import Playable, RulesOrGame
from salad_league.clubs.api.filters import RowId
from salad_league.clubs.models import Club
from salad_league.core.api.errors import invalid_at
from salad_league.core.api.fields import Integer, Text
from salad_league.core.api.paging import PageQuery
from salad_league.core.api.serializers import Input, ModelInput, PublicOutput


class OtherGameInput(ModelInput):
    total = Integer(required=False, allow_null=True, help_text="What a table's scores add up to.")

    class Meta:
        model = OtherGame
        fields = ["name", "high_wins", "total", "retired"]


class OtherGameSerializer(PublicOutput):
    name = serializers.CharField()
    high_wins = serializers.BooleanField()
    total = serializers.IntegerField(allow_null=True, help_text="Null if a table's sum varies.")
    retired = serializers.BooleanField(help_text="Then it cannot be chosen for anything new.")
    fit_would_help = serializers.BooleanField(
        help_text="Whether fitted rating settings have forecast its later games clearly better."
    )


class OtherGameId(RowId):
    """Gives the game itself."""

    def __init__(self) -> None:
        help_text = "The id of one of `other-games/`. Without it, Canadian Salad."
        super().__init__(lambda club: club.other_games.all(), help_text=help_text)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        return OtherGame.objects.get(public_id=super().run_validation(data))


class WhichGame(Input):
    game = OtherGameId()


class WhichGameList(WhichGame, PageQuery):
    pass


class PlayInput(RulesInput):
    rules = Text(help_text=f"{RulesInput._declared_fields['rules'].help_text} Or of an other game.")


def take_rules_or_game(
    club: Club, fields: dict[str, Any], current: Playable | None = None
) -> RulesOrGame:
    """Removes a `PlayInput` from a request's fields. What it leaves out stays as in `current`."""
    game = before = current.other_game if current else None
    if "rules" in fields:
        game = club.other_games.filter(public_id=fields["rules"]).first()
    if game is None:
        return take_rules(club, fields, current.rules if current else None)
    fields.pop("rules", None)
    if game.retired and game != before:
        raise invalid_at(("rules",), _("%(game)s is retired.") % {"game": game}, "retired")
    for name in ("deck", "dampened"):
        if name in fields:
            raise invalid_at((name,), _("Only Canadian Salad has this. Leave it out."))
    return game
