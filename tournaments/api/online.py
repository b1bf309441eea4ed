"""A round's tables, played online."""

from typing import Any

from rest_framework import serializers

from games.models import Seat
from games.models.online import DAY, SHORTEST_CLOCK
from salad_league.clubs.models import Role
from salad_league.core.api.fields import Boolean, Choice, Integer
from salad_league.core.api.operations import operation
from salad_league.core.api.serializers import Input
from tournaments.api.floor import TableEndpoint
from tournaments.api.round_shapes import RoundSerializer, SeenInput
from tournaments.api.rounds import RoundEndpoint
from tournaments.models import Round
from tournaments.models.tournament import MOST_TABLES
from tournaments.services import online


class OnlineRoundInput(SeenInput):
    tables = serializers.ListField(
        child=Integer(min_value=1, max_value=MOST_TABLES),
        max_length=MOST_TABLES,
        required=False,
        help_text="Their numbers. By default, all that are on paper.",
    )
    clock = Integer(
        min_value=SHORTEST_CLOCK,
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
        min_value=SHORTEST_CLOCK,
        max_value=DAY,
        allow_null=True,
        help_text="Seconds for a turn, or null for no limit.",
    )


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
