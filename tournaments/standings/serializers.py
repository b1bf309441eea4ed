from rest_framework import serializers

from salad_league.clubs.api.filters import PlayerId
from salad_league.clubs.serializers import PlayerRow
from salad_league.core.api.fields import Text
from salad_league.core.api.paging import PageQuery
from salad_league.core.api.serializers import ModelInput, Output, PublicOutput
from tournaments.models import Penalty
from tournaments.ranking.tally import Kind, Outcome

OUTCOME_KINDS = [kind.value for kind in Kind]


class PenaltySerializer(PublicOutput):
    entry = serializers.CharField(source="entry.public_id")
    player = serializers.CharField(source="entry.player.public_id")
    points = serializers.IntegerField()
    reason = serializers.CharField()
    created_at = serializers.DateTimeField()


class OutcomeSerializer(Output):
    kind = serializers.ChoiceField(OUTCOME_KINDS)
    total = serializers.SerializerMethodField(help_text="Null unless `kind` is `played`.")
    against_par = serializers.FloatField()
    place_points = serializers.FloatField()
    won = serializers.BooleanField()

    def get_total(self, outcome: Outcome) -> int | None:
        return int(outcome.total) if outcome.kind == Kind.PLAYED else None


class StageSerializer(Output):
    round = serializers.IntegerField(source="round_number")
    place = serializers.IntegerField(allow_null=True, help_text="At the table, once it counts.")
    total = serializers.IntegerField(allow_null=True)


class StandingSerializer(PlayerRow):
    rank = serializers.IntegerField(source="standing.rank")
    games = serializers.IntegerField(source="standing.games")
    total = serializers.IntegerField(source="standing.total", help_text="Of the games played.")
    against_par = serializers.FloatField(source="standing.against_par")
    place_points = serializers.FloatField(source="standing.place_points")
    wins = serializers.IntegerField(source="standing.wins")
    penalty = serializers.IntegerField(
        source="standing.penalty",
        help_text="As counted in `against_par`: negative where high wins.",
    )
    handicap = serializers.IntegerField(allow_null=True, help_text="For each game, if it has any.")
    tie = serializers.CharField(help_text="A sentence on how a tie was settled, or empty.")
    rounds = OutcomeSerializer(source="standing.rounds", many=True, help_text="From round 1.")
    stage = StageSerializer(
        source="standing.stage", allow_null=True, help_text="Their last round of a cut, if any."
    )


class PenaltyFilters(PageQuery):
    player = PlayerId(source="entry__player")


class PenaltyInput(ModelInput):
    entry = Text()

    class Meta:
        model = Penalty
        fields = ["entry", "points", "reason"]
