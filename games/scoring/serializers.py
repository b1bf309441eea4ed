from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from games.common.queries import seat_of
from games.common.serializers import PRESETS, GameSerializer, clock_field, is_hidden
from games.engine.presets import DECK_NAMES
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.engine.sheet.writing import writing_from_data
from games.models import Dispute, Game, GameEvent, Seat
from games.models.sheet import REASON_LENGTH
from games.other_games.serializers import PlayInput
from games.scoring.queries.history import author_of
from games.scoring.queries.sheets import is_for_desk, open_disputes, sheet_of
from salad_league.clubs.api.filters import PlayerId, RowId
from salad_league.core.addresses import absolute_url
from salad_league.core.api.fields import Boolean, Choice, Date, Integer, Secret, Text
from salad_league.core.api.filters import PeriodFilters, Since, Until
from salad_league.core.api.paging import PageQuery
from salad_league.core.api.serializers import Input, Output, PublicOutput
from salad_league.core.text import name_key

MODES = ["recorded", "online"]


class SeatInput(Input):
    """Exactly one of `player` and `bot`."""

    one_of = ("player", "bot")

    player = Text(required=False)
    bot = Choice(Seat.Level.choices, required=False, help_text="Only in an online game.")


class GameInput(PlayInput):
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
    played_on = Date(
        required=False, help_text="Dates the game. A player may give it only in a home league."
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


class GameFilters(PeriodFilters):
    player = PlayerId(source="seats__player", help_text="Only games that seat this player.")
    status = Choice(Game.Status.choices, required=False)
    mode = Choice(Game.Mode.choices, required=False)
    rated = serializers.BooleanField(required=False)
    tournament = RowId(lambda club: club.tournaments.all(), source="tournament_key")
    round = serializers.IntegerField(
        source="round_number", required=False, min_value=1, max_value=9999
    )
    since = Since("played_on")
    until = Until("played_on")


class GameDetailSerializer(GameSerializer):
    # The code lets its holder write on the sheet. No write answers with it, since answers are kept.
    table_url = serializers.SerializerMethodField(help_text="The table's sheet, with no login.")
    code = serializers.SerializerMethodField(
        help_text="Like `table_url`, null for all but organisers and the game's players, and for a "
        "read-only token."
    )

    online_url = serializers.SerializerMethodField(help_text="Where to sit down, or to watch.")

    def get_online_url(self, game: Game) -> str | None:
        return absolute_url(game.online_path) if game.is_online else None

    def get_table_url(self, game: Game) -> str | None:
        return absolute_url(game.table_path) if self._may_write(game) else None

    def get_code(self, game: Game) -> str | None:
        return game.code if self._may_write(game) else None

    def _may_write(self, game: Game) -> bool:
        view = self.context["view"]
        writes = view.access.is_organiser or seat_of(game, view.access.player) is not None
        return bool(writes and view.shows_codes)


class EventSerializer(Output):
    sequence = serializers.IntegerField(help_text="The version that this event gave the game.")
    kind = serializers.ChoiceField(GameEvent.Kind.choices)
    details = serializers.DictField(source="data")
    reason = serializers.CharField()
    who = serializers.SerializerMethodField(help_text="A name, or the desk or the table.")
    at_table = serializers.BooleanField(help_text="Otherwise it came from the desk.")
    own_game = serializers.BooleanField(help_text="By an organiser who played in this game.")
    created_at = serializers.DateTimeField()

    def get_who(self, event: GameEvent) -> str:
        return author_of(event)


class DisputeSerializer(PublicOutput):
    game = serializers.CharField(source="game.public_id")
    kind = serializers.ChoiceField(Dispute.Kind.choices)
    status = serializers.ChoiceField(Dispute.Status.choices)
    hand = serializers.IntegerField(allow_null=True, help_text="Null unless it is about one hand.")
    counts = serializers.SerializerMethodField(help_text="The other version's, if it has any.")
    points = serializers.ListField(
        child=serializers.IntegerField(),
        allow_null=True,
        help_text="The other version of the hand, or of the totals. Null for an objection.",
    )
    note = serializers.CharField()
    player = serializers.CharField(source="player.public_id", allow_null=True)
    for_desk = serializers.SerializerMethodField(help_text="Otherwise the players may settle it.")
    created_at = serializers.DateTimeField()

    def get_counts(self, dispute: Dispute) -> dict[str, list[int]] | None:
        return (dispute.writing or {}).get("counts")

    def to_representation(self, dispute: Dispute) -> dict[str, Any]:
        shown: dict[str, Any] = super().to_representation(dispute)
        hidden = dispute.hand and is_hidden(self, dispute.game)
        return shown | {"counts": None, "points": None} if hidden else shown

    def get_for_desk(self, dispute: Dispute) -> bool:
        return is_for_desk(dispute, sheet_of(dispute.game))


class PadSerializer(Output):
    url = Secret()
    code = Secret()


class DeviceInput(Input):
    device = Text(
        max_length=64,
        help_text="A name that this program keeps for itself. It cannot confirm what it sent in.",
    )


class TableHandInput(WritingInput, DeviceInput):
    """Exactly one of `counts` and `points`."""

    version = Integer(required=False, allow_null=True, help_text="The sheet's, as you last saw it.")


class TableTotalsInput(DeviceInput):
    totals = serializers.ListField(child=Integer(), help_text="In seat order.")
    version = Integer(required=False, allow_null=True, help_text="The sheet's, as you last saw it.")


class TableConfirmationInput(ConfirmationInput, DeviceInput):
    seat = Integer(min_value=0, help_text="Of the player who confirms, from 0.")


class TableSettlementInput(DeviceInput):
    accept = Boolean(help_text="Take the other version, or set it aside and keep what stands.")


class SheetSerializer(GameSerializer):
    disputes = serializers.SerializerMethodField(help_text="The open ones.")

    @extend_schema_field(DisputeSerializer(many=True))
    def get_disputes(self, game: Game) -> Any:
        return [DisputeSerializer(dispute).data for dispute in open_disputes(game)]
