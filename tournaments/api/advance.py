"""Every round's seats, planned ahead."""

from rest_framework import serializers

from salad_league.clubs.api.serializers import PlayerRow
from salad_league.clubs.models import Role
from salad_league.core.api.errors import NotFound
from salad_league.core.api.operations import operation
from salad_league.core.api.serializers import Output
from tournaments.api.base import TournamentEndpoint
from tournaments.api.room_shapes import WishSerializer
from tournaments.models import AdvancePlan
from tournaments.queries import advance
from tournaments.services.advance import request_plan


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


class Plan(TournamentEndpoint):
    tag = "Rounds"

    @operation(Role.ORGANISER, gives=PlanSerializer)
    def get(self) -> dict[str, object]:
        """Get the plan made in advance."""
        if (plan := advance.plan_of(self.tournament)) is None:
            raise NotFound(AdvancePlan._meta.verbose_name)
        return _in_full(plan)

    @operation(Role.ORGANISER, gives=PlanSerializer, status=201)
    def post(self) -> dict[str, object]:
        """Plan every remaining round.

        It replaces any earlier plan. A worker makes it: get it until it is `ready`. Mixed rounds
        then follow it for as long as the same people play.
        """
        return _in_full(request_plan(self.tournament, by=self.user))


def _in_full(plan: AdvancePlan) -> dict[str, object]:
    return {
        "plan": plan,
        "outdated": advance.is_outdated(plan),
        "players": [_line(line, plan.first_round) for line in advance.plan_by_name(plan)],
        "unmet_wishes": advance.unmet_in_plan(plan),
    }


def _line(line: advance.PlanLine, first_round: int) -> dict[str, object]:
    seats = [
        {"round": number, "table": at[0] if at else None, "seat": at[1] - 1 if at else None}
        for number, at in enumerate(line.seats, first_round)
    ]
    return {"player": line.entry.player, "seats": seats}
