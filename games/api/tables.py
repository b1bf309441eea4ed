"""A table's sheet, or a score pad. Its code is all the permission there is, as on the page."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.api.base import in_full
from games.api.inputs import ConfirmationInput, ObjectionInput, WritingInput
from games.api.scores import after_sending
from games.api.serializers import DisputeSerializer, GameSerializer
from games.engine.sheet.writing import Revoke, Writing
from games.models import Dispute, Game
from games.queries.games import seat_of
from games.queries.sheets import open_disputes
from games.services import disputes, results, table
from games.services.codes import open_by_code
from games.services.log import Edit
from salad_league.accounts.api.base import Endpoint
from salad_league.clubs.access import access_to
from salad_league.clubs.api.authentication import link_of
from salad_league.clubs.models import Player
from salad_league.core.api.errors import find, invalid_at
from salad_league.core.api.fields import Boolean, Integer, Text
from salad_league.core.api.operations import ANYONE, operation
from salad_league.core.api.serializers import Input
from salad_league.core.errors import Conflict, Forbidden
from salad_league.core.limits import client_address


class DeviceInput(Input):
    device = Text(
        max_length=64,
        help_text="A name that this program keeps for itself. It cannot confirm what it sent in.",
    )


class TableHandInput(WritingInput, DeviceInput):
    """Exactly one of `counts` and `points`."""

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


class TableEndpoint(Endpoint):
    tag = "Score pads"

    def admit(self, needs: str) -> None:
        self.game = open_by_code(self.kwargs["code"], address=client_address(self.request))

    def seated_caller(self) -> Player | None:
        club = self.game.club
        player = access_to(club, self.visitor, link_of(self.request)).player if club else None
        return None if seat_of(self.game, player) is None else player

    def edit(self, named: Player | None = None, **fields: Any) -> Edit:
        """`named` is who the caller says they are. It counts unless their token shows who."""
        known = self.seated_caller()
        claimed = known is None and named is not None
        return Edit(by=None, at_table=True, player=known or named, claimed=claimed, **fields)


class Sheet(TableEndpoint):
    @operation(ANYONE, gives=SheetSerializer)
    def get(self) -> Game:
        """Get a sheet by its code.

        A table's or a score pad's. The code opens it in a members-only club too.
        """
        return in_full(self.game)


class SheetHand(TableEndpoint):
    @operation(ANYONE, takes=TableHandInput, gives=SheetSerializer)
    def put(self, writing: Writing, **fields: Any) -> Game | Conflict:
        """Record a hand by code.

        It is treated as a player's, whatever token comes with it. Changing a recorded hand needs
        the current `version`.
        """
        if isinstance(writing, Revoke):
            raise Forbidden("desk_only", _("Only the desk can rule on a revoke."))
        outcome = table.send_hand(self.game, self.kwargs["hand"], writing, self.edit(**fields))
        return after_sending(self.game, outcome)


class SheetConfirm(TableEndpoint):
    @operation(ANYONE, takes=TableConfirmationInput, gives=SheetSerializer)
    def post(self, seat: int, device: str, revision: int | None = None) -> Game:
        """Confirm a result by code.

        Only where the club's `confirmation` is `tablemate`.
        """
        seats = list(self.game.seats.all())
        if seat >= len(seats):
            raise invalid_at(("seat",), _("This table has no such seat."))
        edit = self.edit(seats[seat].player, device=device)
        return in_full(results.confirm_result(self.game, edit, revision=revision))


class SheetDisputes(TableEndpoint):
    @operation(ANYONE, takes=ObjectionInput, gives=DisputeSerializer, status=201)
    def post(self, note: str) -> Dispute:
        """Dispute a result by code."""
        return disputes.object_to(self.game, note, self.edit())


class SheetSettle(TableEndpoint):
    @operation(ANYONE, takes=TableSettlementInput, gives=DisputeSerializer)
    def post(self, accept: bool, device: str) -> Dispute:
        """Settle a dispute by code.

        Only one that is not `for_desk`.
        """
        dispute = find(self.game.disputes.all(), public_id=self.kwargs["dispute"])
        return disputes.settle(dispute, self.edit(device=device), accept=accept)
