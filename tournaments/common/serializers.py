from rest_framework import serializers

from salad_league.core.api.serializers import Output, PublicOutput
from tournaments.models import Tournament
from tournaments.models.questions import Kind
from tournaments.models.tournament import OPEN_FORMATS


class QuestionSerializer(Output):
    key = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    kind = serializers.ChoiceField(Kind.choices)
    choices = serializers.ListField(child=serializers.CharField(), required=False)
    required = serializers.BooleanField(required=False)  # type: ignore[assignment]


class LeagueSerializer(Output):
    divisions = serializers.ListField(child=serializers.CharField(), help_text="Groups' ids.")
    teams = serializers.ListField(child=serializers.CharField(), help_text="Groups' ids.")
    team_counts = serializers.IntegerField(help_text="How many of a team's best are added up.")
    handicapped = serializers.BooleanField()
    net_prizes = serializers.BooleanField(help_text="With handicaps: net decides the winners.")


class TournamentSerializer(PublicOutput, LeagueSerializer):
    name = serializers.CharField()
    status = serializers.ChoiceField(Tournament.Status.choices)
    season = serializers.CharField(source="season.public_id", allow_null=True)
    is_season_final = serializers.BooleanField()
    rules = serializers.CharField(source="rules_key", help_text="A key, or an other game's id.")
    deck = serializers.CharField(source="rules.deck", allow_null=True)
    dampened = serializers.BooleanField(source="rules.dampened", allow_null=True)
    ruleset = serializers.CharField(
        source="ruleset.digest", allow_null=True, help_text="The rules in full: `rules/{digest}/`."
    )
    rounds = serializers.IntegerField(source="planned_rounds", help_text="How many are planned.")
    starts_at = serializers.DateTimeField()
    venue = serializers.CharField()
    description = serializers.CharField()
    registration = serializers.ChoiceField(Tournament.Registration.choices)
    registration_opens_at = serializers.DateTimeField(allow_null=True)
    registration_closes_at = serializers.DateTimeField(allow_null=True)
    capacity = serializers.IntegerField(allow_null=True)
    taken = serializers.IntegerField(help_text="Entries that hold a place.")
    waiting = serializers.IntegerField(help_text="Entries on the waiting list.")
    table_sizes = serializers.ListField(child=serializers.IntegerField())
    table_count = serializers.IntegerField(allow_null=True, help_text="Null if there are enough.")
    format = serializers.ChoiceField(OPEN_FORMATS)
    swiss_reach = serializers.IntegerField(allow_null=True)
    top_cut = serializers.IntegerField(allow_null=True)
    round_minutes = serializers.IntegerField()
    measures = serializers.ListField(child=serializers.CharField())
    missed_round_charge = serializers.IntegerField(allow_null=True)
    rated = serializers.BooleanField()
    fee = serializers.IntegerField(help_text="In cents, like the next three.")
    house_cut = serializers.IntegerField()
    booby = serializers.IntegerField()
    round_to = serializers.IntegerField()
    payouts = serializers.ListField(child=serializers.IntegerField(), help_text="Percentages.")
    questions = QuestionSerializer(many=True, help_text="Asked at registration.")
