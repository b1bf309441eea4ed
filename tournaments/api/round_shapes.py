"""What a round takes and gives."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.queries.games import Score
from salad_league.core.api.fields import Choice, Integer, Text
from salad_league.core.api.serializers import Input, Output
from tournaments.api.room_shapes import WishSerializer
from tournaments.models import Format, Round, Table
from tournaments.queries.desk import Progress, away_at, is_stale, progress_of
from tournaments.queries.room import unmet_wishes
from tournaments.queries.rounds import byes_of, seated_tables
from tournaments.seating.sizes import LARGEST_TABLE, SMALLEST_TABLE
from tournaments.services.drafts import DRAWN_FORMATS

DRAWN = [format.value for format in DRAWN_FORMATS]


class DrawInput(Input):
    format = Choice(DRAWN, required=False, help_text="For this round only.")
    mix = serializers.ListField(
        child=Integer(min_value=SMALLEST_TABLE, max_value=LARGEST_TABLE),
        allow_empty=False,
        required=False,
        help_text="Each table's size, in any order: one of the `mixes` that `desk/` offers.",
    )


class SeenInput(Input):
    draw = Integer(required=False, allow_null=True, help_text="The `draw` of the draft you saw.")


class DraftSwapInput(SeenInput):
    players = serializers.ListField(child=Text(), min_length=2, max_length=2)

    def validate_players(self, players: list[str]) -> list[str]:
        if players[0] == players[1]:
            raise ValidationError(_("Choose two different players."))
        return players


class ProgressSerializer(Output):
    recorded = serializers.IntegerField(help_text="Hands on the sheet.")
    hands = serializers.IntegerField(help_text="Hands in the game.")
    at_hand = serializers.IntegerField(allow_null=True, help_text="The first not recorded, if any.")


class TableSerializer(Output):
    number = serializers.IntegerField(source="table.number")
    name = serializers.CharField(source="table.name", help_text="Empty unless the room names it.")
    players = serializers.ListField(
        child=serializers.CharField(), help_text="Clockwise from the first dealer."
    )
    names = serializers.ListField(child=serializers.CharField())
    stand_ins = serializers.ListField(
        child=serializers.CharField(), help_text="Those of `players` who are not ranked."
    )
    away = serializers.ListField(
        child=serializers.CharField(), help_text="Those of `players` for whom a bot plays online."
    )
    game = serializers.CharField(
        source="table.game.public_id",
        allow_null=True,
        help_text="Null until the round is published.",
    )
    progress = ProgressSerializer(
        allow_null=True, help_text="Null in a draft, and once the game is confirmed or void."
    )


class RoundSummarySerializer(Output):
    number = serializers.IntegerField()
    status = serializers.ChoiceField(Round.Status.choices)
    format = serializers.ChoiceField(Format.choices)
    mix = serializers.ListField(
        child=serializers.IntegerField(), help_text="The table sizes asked for, if any were."
    )
    draw = serializers.IntegerField(help_text="Changes each time the seats are drawn.")
    repeats = serializers.IntegerField(help_text="Meetings of players who have met before.")
    may_be_bettered = serializers.SerializerMethodField(
        help_text="False if no seating is left to find with fewer `repeats`, and for a cut."
    )
    follows_plan = serializers.SerializerMethodField(help_text="Seated as `plan/` says.")
    duplicate = serializers.BooleanField(help_text="Every table plays the same deals online.")
    cut_size = serializers.IntegerField(allow_null=True, help_text="How many made this cut.")
    advance = serializers.IntegerField(
        allow_null=True, help_text="How many go on from each knockout table."
    )

    def get_may_be_bettered(self, round_: Round) -> bool:
        return not round_.is_cut and round_.repeats > round_.least_repeats

    def get_follows_plan(self, round_: Round) -> bool:
        # Until the worker is done, the field only asks it to try the plan.
        return round_.follows_plan and round_.status != Round.Status.SEATING


class RoundSerializer(RoundSummarySerializer):
    stale = serializers.SerializerMethodField(help_text="A draft that must be seated again.")
    tables = serializers.SerializerMethodField()
    byes = serializers.SerializerMethodField(help_text="Players who sit this round out.")
    unmet_wishes = serializers.SerializerMethodField(help_text="Null for all but organisers.")

    def get_stale(self, round_: Round) -> bool:
        return is_stale(round_)

    @extend_schema_field(TableSerializer(many=True))
    def get_tables(self, round_: Round) -> Any:
        tables = seated_tables(round_)
        progress = progress_of(table for table, _seats in tables)
        away = away_at(tables)
        rows = [
            _table_row(table, seats, progress.get(table.number), away.get(table, []))
            for table, seats in tables
        ]
        return TableSerializer(rows, many=True).data

    def get_byes(self, round_: Round) -> list[str]:
        return [player.public_id for player in byes_of(round_)]

    @extend_schema_field(WishSerializer(many=True, allow_null=True))
    def get_unmet_wishes(self, round_: Round) -> Any:
        if not self.context["view"].access.is_organiser:
            return None
        return WishSerializer(unmet_wishes(round_), many=True).data


def _table_row(
    table: Table, seats: list[Score], progress: Progress | None, away: list[Score]
) -> dict[str, object]:
    ranked = {seat.player.public_id: seat.ranked for seat in seats if seat.player}
    return {
        "table": table,
        "players": list(ranked),
        "names": [seat.name for seat in seats],
        "stand_ins": [player for player in ranked if not ranked[player]],
        "away": [seat.player.public_id for seat in away if seat.player],
        "progress": progress,
    }
