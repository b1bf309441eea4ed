"""Changing who sits at a published table."""

from games.api.inputs import ReasonInput
from games.services.log import Edit
from salad_league.clubs.models import Role
from salad_league.clubs.queries import players_by_id
from salad_league.core.api.errors import find
from salad_league.core.api.fields import Boolean, Text
from salad_league.core.api.operations import operation
from salad_league.core.api.serializers import Input
from tournaments.api.round_shapes import RoundSerializer
from tournaments.api.rounds import RoundEndpoint
from tournaments.models import Round
from tournaments.services import floor


class SitInput(ReasonInput):
    """Exactly one of `player` and `name`."""

    one_of = ("player", "name")

    player = Text(required=False, help_text="One of the club's players.")
    name = Text(required=False, help_text="In place of `player`: adds a new player.")
    instead_of = Text(required=False, help_text="A player at this table who gives up their seat.")
    stand_in = Boolean(default=False, help_text="The game counts for no rank or rating of theirs.")


class LeaveInput(Input):
    player = Text()


class TableEndpoint(RoundEndpoint):
    def locate(self) -> None:
        super().locate()
        self.table = find(self.round.tables.all(), number=self.kwargs["number"])


class Sit(TableEndpoint):
    @operation(Role.ORGANISER, takes=SitInput, gives=RoundSerializer)
    def post(
        self,
        stand_in: bool,
        player: str = "",
        name: str = "",
        instead_of: str = "",
        reason: str = "",
    ) -> Round:
        """Seat someone at a published table.

        A latecomer is entered and checked in; someone with a bye or at another table is moved.
        Whoever gives up their seat misses the round and is withdrawn. Once a table has a score,
        its number of players cannot change.
        """
        leaving = None
        if instead_of:
            [leaving] = players_by_id(self.club, [instead_of], field="instead_of")
        return floor.seat_at_table(
            self.round,
            self.table.number,
            self.player_by_id(player) if player else name,
            Edit(by=self.user, reason=reason),
            instead_of=leaving,
            ranked=not stand_in,
        )


class Leave(TableEndpoint):
    @operation(Role.ORGANISER, takes=LeaveInput, gives=RoundSerializer)
    def post(self, player: str) -> Round:
        """Take someone off a published table.

        Only before its first score. They miss the round and are withdrawn.
        """
        leaving = self.player_by_id(player)
        return floor.leave_table(self.round, self.table.number, leaving, Edit(by=self.user))
