from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from salad_league.clubs.access import Access
from salad_league.clubs.api.serializers import AccessSerializer, PlayerRow
from salad_league.core.api.fields import Secret
from salad_league.core.api.serializers import Output, PublicOutput
from tournaments.models import Entry, Place, Tournament
from tournaments.models.tournament import OPEN_FORMATS
from tournaments.queries.entries import current_entries
from tournaments.queries.whereabouts import whereabouts_of
from tournaments.ranking.tally import Kind, Outcome

OUTCOME_KINDS = [kind.value for kind in Kind]


class TournamentSerializer(PublicOutput):
    name = serializers.CharField()
    status = serializers.ChoiceField(Tournament.Status.choices)
    season = serializers.CharField(source="season.public_id", allow_null=True)
    is_season_final = serializers.BooleanField()
    rules = serializers.CharField(source="ruleset.rules.key")
    deck = serializers.CharField(source="ruleset.rules.deck")
    dampened = serializers.BooleanField(source="ruleset.rules.dampened")
    ruleset = serializers.CharField(
        source="ruleset.digest", help_text="The rules in full: `rules/{digest}/`."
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


class EntrySerializer(PublicOutput, PlayerRow):
    status = serializers.ChoiceField(Entry.Status.choices)


class EntryDetailSerializer(EntrySerializer):
    player = serializers.CharField(source="player.public_id", allow_null=True)
    name = serializers.CharField(source="player", allow_null=True)


class GuestEntrySerializer(Output):
    id = serializers.CharField(source="entry.public_id")
    player = serializers.CharField(source="entry.player.public_id")
    name = serializers.CharField(source="entry.player")
    status = serializers.ChoiceField(Entry.Status.choices, source="entry.status")
    cancel_secret = Secret()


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
    penalty = serializers.IntegerField(source="standing.penalty")
    tie = serializers.CharField(help_text="A sentence on how a tie was settled, or empty.")
    rounds = OutcomeSerializer(source="standing.rounds", many=True, help_text="From round 1.")
    stage = StageSerializer(
        source="standing.stage", allow_null=True, help_text="Their last round of a cut, if any."
    )


class PlaceSerializer(Output):
    tournament = serializers.CharField(source="entry.tournament.public_id")
    round = serializers.IntegerField(source="round.number")
    table = serializers.IntegerField(
        source="table.number",
        allow_null=True,
        help_text="Null for a bye, as are `seat` and `game`.",
    )
    seat = serializers.SerializerMethodField(help_text="From 0.")
    game = serializers.CharField(source="table.game.public_id", allow_null=True)

    def get_seat(self, place: Place) -> int | None:
        return place.position if place.table else None


class OwnAccessSerializer(AccessSerializer):
    places = serializers.SerializerMethodField(
        help_text="Where your player sits, in each tournament that has a round in play."
    )

    @extend_schema_field(PlaceSerializer(many=True))
    def get_places(self, access: Access) -> Any:
        entries = current_entries(access.player) if access.player else ()
        places = [each.place for each in whereabouts_of(entries) if each.place]
        return PlaceSerializer(places, many=True).data


class ScoreSerializer(Output):
    player = serializers.CharField(
        source="player.public_id", allow_null=True, help_text="Null for a bot."
    )
    name = serializers.CharField()
    total = serializers.IntegerField(allow_null=True, help_text="Null with no result.")
    place = serializers.IntegerField(allow_null=True, help_text="Null unless the result counts.")


class MoveSerializer(PlayerRow):
    before = serializers.IntegerField(allow_null=True, help_text="A rank, or null for none.")
    after = serializers.IntegerField(allow_null=True)


class ChangePreviewSerializer(Output):
    before = ScoreSerializer(many=True, help_text="In seat order.")
    after = ScoreSerializer(many=True)
    moves = MoveSerializer(
        many=True, help_text="Everyone whose rank in the standings would change."
    )
    in_tournament = serializers.BooleanField()
    replaces_totals = serializers.BooleanField(
        help_text="The hands would count in place of totals that were entered directly."
    )
