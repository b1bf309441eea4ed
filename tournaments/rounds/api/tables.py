"""Serves the routes that change who sits at a published table, and take tables online."""

from typing import Any

from games.scoring.services.log import Edit
from salad_league.clubs.models import Role
from salad_league.clubs.queries import players_by_id
from salad_league.core.api.errors import find
from salad_league.core.api.operations import operation
from tournaments.models import Round
from tournaments.rounds.api.rounds import RoundEndpoint
from tournaments.rounds.serializers import (
    LeaveInput,
    OnlineRoundInput,
    RoundSerializer,
    SitInput,
    TurnClockInput,
)
from tournaments.rounds.services import online, table_changes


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
        return table_changes.seat_at_table(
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
        return table_changes.leave_table(self.round, self.table.number, leaving, Edit(by=self.user))


class PlayOnline(RoundEndpoint):
    @operation(Role.ORGANISER, takes=OnlineRoundInput, gives=RoundSerializer)
    def post(self, **options: Any) -> Round:
        """Play tables online.

        A draft is published first. Every player needs an account or a private link already.
        """
        return online.play_online(self.round, by=self.user, **options)


class PlayOnPaper(TableEndpoint):
    @operation(Role.ORGANISER, gives=RoundSerializer)
    def post(self) -> Round:
        """Take an online table back to paper.

        Once someone there has played a card it is 409, unless the game is void. A void one gets a
        blank sheet.
        """
        return online.play_on_paper(self.round, self.table.number, by=self.user)


class TurnClock(TableEndpoint):
    @operation(Role.ORGANISER, takes=TurnClockInput, gives=RoundSerializer)
    def post(self, clock: int | None) -> Round:
        """Set the time for a turn at an online table.

        The turn under way starts again. When time runs out, a bot plays that card.
        """
        return online.set_turn_clock(self.round, self.table.number, clock, by=self.user)
