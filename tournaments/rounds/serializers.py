"""Defines what a round takes and gives."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.common.queries import Score
from games.models import Seat
from games.models.online import DAY, MIN_TURN_SECONDS
from games.scoring.serializers import ReasonInput
from salad_league.clubs.serializers import PlayerRow
from salad_league.core.api.fields import Boolean, Choice, Integer, Text
from salad_league.core.api.paging import PageQuery
from salad_league.core.api.serializers import Input, Output
from tournaments.common.queries.rounds import byes_of, seated_tables
from tournaments.models import Format, Round, Table
from tournaments.models.tournament import MAX_MINUTES, MAX_PLAYERS, MAX_TABLES
from tournaments.room.queries import unmet_wishes
from tournaments.room.serializers import WishSerializer
from tournaments.rounds.queries.clock import State
from tournaments.rounds.queries.progress import Progress, away_at, is_stale, progress_of
from tournaments.rounds.services.drafts import DRAWN_FORMATS
from tournaments.seating.sizes import MAX_TABLE_SIZE, MIN_TABLE_SIZE

DRAWN = [format.value for format in DRAWN_FORMATS]
CLOCK_STATES = [state.value for state in State]


class DrawInput(Input):
    format = Choice(DRAWN, required=False, help_text="For this round only.")
    mix = serializers.ListField(
        child=Integer(min_value=MIN_TABLE_SIZE, max_value=MAX_TABLE_SIZE),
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
    starts_at = serializers.DateTimeField(allow_null=True, help_text="If it has its own start.")
    play_by = serializers.DateField(allow_null=True, help_text="In a home league.")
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


class PlannedSeatSerializer(Output):
    round = serializers.IntegerField()
    table = serializers.IntegerField(allow_null=True, help_text="Null for a bye, as is `seat`.")
    seat = serializers.IntegerField(allow_null=True, help_text="From 0.")


class PlanLineSerializer(PlayerRow):
    seats = PlannedSeatSerializer(many=True)


class PlanSerializer(Output):
    ready = serializers.BooleanField(source="plan.is_ready", help_text="Until then it is empty.")
    first_round = serializers.IntegerField(source="plan.first_round")
    repeats = serializers.IntegerField(source="plan.repeats", help_text="In all of its rounds.")
    outdated = serializers.BooleanField(help_text="The next round can no longer follow it.")
    players = PlanLineSerializer(many=True, help_text="By name.")
    unmet_wishes = WishSerializer(many=True)


class ClockSerializer(Output):
    state = serializers.ChoiceField(CLOCK_STATES)
    seconds_left = serializers.IntegerField(help_text="Below zero once time is up.")
    ends_at = serializers.DateTimeField(allow_null=True, help_text="Null unless it is running.")
    now = serializers.DateTimeField(help_text="The server's time.")


class StartClockInput(Input):
    minutes = Integer(
        min_value=1,
        max_value=MAX_MINUTES,
        required=False,
        help_text="The tournament's own unless given.",
    )


class AddMinutesInput(Input):
    minutes = Integer(min_value=1, max_value=MAX_MINUTES)


class CutSizeInput(Input):
    size = Integer(
        min_value=MIN_TABLE_SIZE,
        max_value=MAX_PLAYERS,
        required=False,
        help_text="The tournament's `top_cut` unless given. After a knockout its tables decide.",
    )


class CutInput(CutSizeInput):
    advance = Integer(
        min_value=1,
        max_value=MAX_TABLE_SIZE - 1,
        required=False,
        allow_null=True,
        help_text="How many go on from each knockout table. Leave it out for a final.",
    )


class CardsInput(CutSizeInput):
    cards = serializers.DictField(
        child=Text(),
        required=False,
        help_text="Each tied player's id, and their card, such as `TD`. Leave it out for chance.",
    )


class CutPreviewSerializer(Output):
    through = PlayerRow(many=True, help_text="The best first.")
    absent = PlayerRow(many=True, help_text="In line for a place, but not checked in.")
    ties = serializers.ListField(
        child=PlayerRow(many=True), help_text="Groups who are level for the last places."
    )


class CardCutSerializer(Output):
    player = serializers.CharField(source="entry.player.public_id")
    name = serializers.CharField(source="entry.player")
    round = serializers.IntegerField(source="round_number", help_text="The round at stake.")
    card = serializers.CharField()


class CardsSerializer(Output):
    cards = CardCutSerializer(many=True)


class RoundFilters(PageQuery):
    status = Choice(Round.Status.choices, required=False)


class SitInput(ReasonInput):
    """Exactly one of `player` and `name`."""

    one_of = ("player", "name")

    player = Text(required=False, help_text="One of the club's players.")
    name = Text(required=False, help_text="In place of `player`: adds a new player.")
    instead_of = Text(required=False, help_text="A player at this table who gives up their seat.")
    stand_in = Boolean(default=False, help_text="The game counts for no rank or rating of theirs.")


class LeaveInput(Input):
    player = Text()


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


class OnlineRoundInput(SeenInput):
    tables = serializers.ListField(
        child=Integer(min_value=1, max_value=MAX_TABLES),
        max_length=MAX_TABLES,
        required=False,
        help_text="Their numbers. By default, all that are on paper.",
    )
    clock = Integer(
        min_value=MIN_TURN_SECONDS,
        max_value=DAY,
        required=False,
        allow_null=True,
        help_text="Seconds for a turn. By default there is no limit.",
    )
    bots = Choice(
        Seat.Level.choices, required=False, help_text="Bots of this level fill short tables."
    )
    duplicate = Boolean(default=False, help_text="The same deals at every table.")


class TurnClockInput(Input):
    clock = Integer(
        min_value=MIN_TURN_SECONDS,
        max_value=DAY,
        allow_null=True,
        help_text="Seconds for a turn, or null for no limit.",
    )
