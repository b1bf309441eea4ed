"""Defines what the room's tables and members' wishes take and give."""

from rest_framework import serializers

from salad_league.clubs.api.filters import PlayerId
from salad_league.core.api.fields import Integer, Text
from salad_league.core.api.paging import PageQuery
from salad_league.core.api.serializers import Input, ModelInput, Output, PublicOutput
from tournaments.models import RoomTable
from tournaments.models.tournament import MAX_TABLES


class RoomTableInput(ModelInput):
    class Meta:
        model = RoomTable
        fields = ["name", "in_use"]


class RoomTableSerializer(Output):
    number = serializers.IntegerField()
    name = serializers.CharField()
    in_use = serializers.BooleanField()


class WishInput(Input):
    """A player, and exactly one of `table` and `apart_from`."""

    one_of = ("table", "apart_from")

    player = Text()
    table = Integer(
        min_value=1, max_value=MAX_TABLES, required=False, help_text="They always sit here."
    )
    apart_from = Text(required=False, help_text="A player with whom they do not share a table.")


class WishSerializer(PublicOutput):
    player = serializers.CharField(source="player.public_id")
    table = serializers.IntegerField(source="table_number", allow_null=True)
    apart_from = serializers.CharField(
        source="apart_from.public_id", allow_null=True, help_text="A pair comes in either order."
    )


class WishFilters(PageQuery):
    player = PlayerId(help_text="Theirs, and those that keep another apart from them.")
