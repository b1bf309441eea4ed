"""Serves a table's sheet or a score pad. As on the page, its code is the only permission."""

from typing import Any

from django.utils.translation import gettext as _

from games.common.api import in_full
from games.common.queries import seat_of
from games.engine.sheet.writing import Revoke, Writing
from games.models import Dispute, Game
from games.scoring.api.games import after_sending
from games.scoring.serializers import (
    DisputeSerializer,
    ObjectionInput,
    SheetSerializer,
    TableConfirmationInput,
    TableHandInput,
    TableSettlementInput,
    TableTotalsInput,
)
from games.scoring.services import disputes, phone, results
from games.scoring.services.log import Edit
from games.scoring.services.phone import open_by_code
from salad_league.accounts.api.base import Endpoint
from salad_league.clubs.access import access_to
from salad_league.clubs.api.authentication import link_of
from salad_league.clubs.models import Player
from salad_league.core.api.errors import find, invalid_at
from salad_league.core.api.operations import ANYONE, operation
from salad_league.core.errors import Conflict, Forbidden
from salad_league.core.web.rate_limits import client_address


class TableEndpoint(Endpoint):
    tag = "Score pads"

    def admit(self, needs: str) -> None:
        self.game = open_by_code(self.kwargs["code"], address=client_address(self.request))

    def seated_caller(self) -> Player | None:
        club = self.game.club
        player = access_to(club, self.visitor, link_of(self.request)).player if club else None
        return None if seat_of(self.game, player) is None else player

    def edit(self, named: Player | None = None, **fields: Any) -> Edit:
        """Describes the change. `named` is who they claim to be, unless a token shows who."""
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
        outcome = phone.send_hand(self.game, self.kwargs["hand"], writing, self.edit(**fields))
        return after_sending(self.game, outcome)


class SheetResults(TableEndpoint):
    @operation(ANYONE, takes=TableTotalsInput, gives=SheetSerializer, status=201)
    def post(self, totals: list[int], **fields: Any) -> Game | Conflict:
        """Send in an other game's totals by code.

        They are treated as a player's. Replacing a result that waits needs the current `version`.
        """
        if self.game.other_game is None:
            raise Conflict("by_hands", _("Canadian Salad is scored hand by hand at the table."))
        return after_sending(self.game, phone.send_totals(self.game, totals, self.edit(**fields)))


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
