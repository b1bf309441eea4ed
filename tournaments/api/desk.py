"""What to do next, for a program that runs the night."""

from rest_framework import serializers

from salad_league.clubs.api.serializers import PlayerRow
from salad_league.clubs.models import Role
from salad_league.core.api.operations import operation
from salad_league.core.api.serializers import Output
from tournaments.api.base import TournamentEndpoint
from tournaments.queries.advance import departs_from_plan
from tournaments.queries.desk import (
    Step,
    dropped_at_tables,
    latecomers,
    may_overlap,
    next_step,
    tables_moved,
)
from tournaments.queries.entries import present
from tournaments.queries.room import Room
from tournaments.queries.work import draw_keeps_failing

STEPS = [step.value for step in Step]


class MixSerializer(Output):
    sizes = serializers.ListField(child=serializers.IntegerField(), help_text="Send it as `mix`.")
    byes = serializers.IntegerField()


class DroppedSerializer(PlayerRow):
    round = serializers.IntegerField()
    table = serializers.IntegerField()


class DeskSerializer(Output):
    step = serializers.ChoiceField(STEPS)
    round = serializers.IntegerField(
        source="round.number", allow_null=True, help_text="The round that the step is for."
    )
    may_overlap = serializers.BooleanField(help_text="Another can be seated while this is played.")
    off_plan = serializers.BooleanField(help_text="The draft is not what `plan/` says.")
    draw_failing = serializers.BooleanField(help_text="Seating the round keeps failing.")
    present = serializers.IntegerField(help_text="How many are checked in.")
    mixes = MixSerializer(many=True, help_text="The ways to seat them, the usual one first.")
    tables_moved = serializers.IntegerField(
        allow_null=True, help_text="In a Swiss draft: the furthest anyone sits from their rank."
    )
    dropped = DroppedSerializer(many=True, help_text="Not checked in, and in a game being played.")
    latecomers = PlayerRow(many=True, help_text="Checked in, with no seat in the round in play.")


class Desk(TournamentEndpoint):
    tag = "Rounds"

    @operation(Role.ORGANISER, gives=DeskSerializer)
    def get(self) -> dict[str, object]:
        """Get the next step."""
        tournament = self.tournament
        step, round_ = next_step(tournament)
        players = len(present(tournament))
        mixes = Room(tournament).mixes(players)
        return {
            "step": step,
            "round": round_,
            "may_overlap": may_overlap(tournament),
            "off_plan": round_ is not None and step == Step.PUBLISH and departs_from_plan(round_),
            "draw_failing": draw_keeps_failing(round_),
            "present": players,
            "mixes": [{"sizes": mix, "byes": players - sum(mix)} for mix in mixes],
            "tables_moved": tables_moved(round_) if round_ else None,
            "dropped": [
                {"player": at.entry.player, "round": at.round.number, "table": at.table.number}
                for at in dropped_at_tables(tournament)
                if at.table
            ],
            "latecomers": [{"player": player} for player in latecomers(tournament)],
        }
