from django.db.models import QuerySet

from games.api.base import GameEndpoint
from games.api.inputs import DisputeFilters, ObjectionInput, SettlementInput
from games.api.serializers import DisputeSerializer
from games.models import Dispute
from games.services import disputes
from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.models import Role
from salad_league.core.api.errors import find
from salad_league.core.api.operations import ANYONE, SEATED, listing, operation


class OpenDisputes(ClubEndpoint):
    tag = "Disputes"

    @listing(Role.ORGANISER, of=DisputeSerializer)
    def get(self) -> QuerySet[Dispute]:
        """List open disputes.

        In all of the club's games, the oldest first.
        """
        return _with_sheets().filter(game__club=self.club, status=Dispute.Status.OPEN)


class DisputeList(GameEndpoint):
    tag = "Disputes"

    @listing(ANYONE, of=DisputeSerializer, filters=DisputeFilters)
    def get(self, status: str = "") -> QuerySet[Dispute]:
        """List the disputes of a game."""
        raised = _with_sheets().filter(game=self.game)
        return raised.filter(status=status) if status else raised

    @operation(SEATED, takes=ObjectionInput, gives=DisputeSerializer, status=201)
    def post(self, note: str) -> Dispute:
        """Dispute a result.

        It stands, or goes on waiting, until the desk has looked.
        """
        return disputes.object_to(self.game, note, self.edit())


class Settle(GameEndpoint):
    tag = "Disputes"

    def locate(self) -> None:
        super().locate()
        self.dispute = find(self.game.disputes.all(), public_id=self.kwargs["dispute"])

    @operation(SEATED, takes=SettlementInput, gives=DisputeSerializer)
    def post(self, accept: bool, replace_totals: bool, reason: str = "") -> Dispute:
        """Settle a dispute.

        A player may settle only one that is not `for_desk`.
        """
        edit = self.edit(reason=reason, replace_totals=replace_totals)
        return disputes.settle(self.dispute, edit, accept=accept)


def _with_sheets() -> QuerySet[Dispute]:
    return Dispute.objects.select_related("game", "player").prefetch_related("game__events")
