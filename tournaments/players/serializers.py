"""Defines what the API takes and gives for merges and claims."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from salad_league.clubs.access import Access
from salad_league.clubs.serializers import AccessSerializer, PlayerRow, PlayerSerializer
from salad_league.core.api.fields import Choice, Text
from salad_league.core.api.paging import PageQuery
from salad_league.core.api.serializers import Input, ModelInput, Output, PublicOutput
from tournaments.common.queries.entries import current_entries
from tournaments.common.queries.rounds import whereabouts_of
from tournaments.models import Claim, Place
from tournaments.players.queries import REASONS, Preview


class MergeInput(Input):
    keep = Text(help_text="The id of the player whose name and id stay.")
    duplicate = Text(help_text="The id of the player who is merged into them.")


class DuplicateSerializer(Output):
    keep = PlayerSerializer()
    duplicate = PlayerSerializer()
    likeness = serializers.ChoiceField([(key.value, text) for key, text in REASONS.items()])


class MergeSerializer(PublicOutput):
    keep = serializers.CharField(source="keep.public_id")
    duplicate = serializers.CharField(source="duplicate_id")
    duplicate_name = serializers.CharField(help_text="Empty once they are anonymised.")
    created_at = serializers.DateTimeField()
    undone_at = serializers.DateTimeField(allow_null=True)


class MergeSideSerializer(PlayerRow):
    games = serializers.IntegerField()
    first_played = serializers.DateField(allow_null=True)
    last_played = serializers.DateField(allow_null=True)
    tournaments = serializers.IntegerField()
    has_account = serializers.BooleanField()
    links = serializers.IntegerField()


class MergeObstacleSerializer(Output):
    code = serializers.CharField()
    message = serializers.CharField()


class MergePreviewSerializer(Output):
    keep = MergeSideSerializer()
    duplicate = MergeSideSerializer()
    both_entered = serializers.SerializerMethodField(help_text="Their standings may change.")
    obstacle = MergeObstacleSerializer(allow_null=True, help_text="Why a merge would be refused.")

    def get_both_entered(self, preview: Preview) -> list[str]:
        return [tournament.public_id for tournament in preview.both_entered]


class ClaimInput(ModelInput):
    player = Text(help_text="The id of the player whom you say you are.")

    class Meta:
        model = Claim
        fields = ["player", "note"]


class ClaimFilters(PageQuery):
    status = Choice(Claim.Status.choices, required=False)


class ClaimSerializer(PublicOutput):
    player = serializers.CharField(source="player.public_id")
    name = serializers.CharField(source="player")
    user_name = serializers.CharField(source="user.name")
    email = serializers.EmailField(source="user.email", help_text="It may be unverified.")
    note = serializers.CharField()
    status = serializers.ChoiceField(Claim.Status.choices)
    created_at = serializers.DateTimeField()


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
