"""Duplicates and leavers."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers

from salad_league.clubs.api.base import ClubEndpoint, PlayerEndpoint
from salad_league.clubs.api.serializers import PlayerRow, PlayerSerializer
from salad_league.clubs.models import Player, Role
from salad_league.clubs.queries import players_by_id
from salad_league.core.api.errors import find
from salad_league.core.api.fields import Text
from salad_league.core.api.operations import listing, operation
from salad_league.core.api.serializers import Input, Output, PublicOutput
from salad_league.core.errors import Conflict
from tournaments.exchange.anonymising import anonymise_player
from tournaments.exchange.duplicates import REASONS, Suggestion, merges_of, suggest_duplicates
from tournaments.exchange.merge_checks import Preview, preview_merge
from tournaments.exchange.merging import merge_players, undo_merge
from tournaments.models import Merge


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


class MergeEndpoint(ClubEndpoint):
    tag = "Players"

    def pair(self, **ids: str) -> dict[str, Player]:
        pair = {name: players_by_id(self.club, [key], field=name)[0] for name, key in ids.items()}
        # Or sending a merge again could merge away the player who has since absorbed it.
        if pair["duplicate"].public_id != ids["duplicate"]:
            message = _("That duplicate is already merged into %(name)s.")
            raise Conflict("already_merged", message % {"name": pair["duplicate"]})
        return pair


class Duplicates(MergeEndpoint):
    @listing(Role.ORGANISER, of=DuplicateSerializer)
    def get(self) -> list[Suggestion]:
        """List players who may be one person.

        The likeliest first.
        """
        return suggest_duplicates(self.club)


class MergeList(MergeEndpoint):
    @listing(Role.ORGANISER, of=MergeSerializer)
    def get(self) -> QuerySet[Merge]:
        """List merges.

        The latest first.
        """
        return merges_of(self.club)

    @operation(Role.ORGANISER, takes=MergeInput, gives=MergeSerializer, status=201)
    def post(self, **ids: str) -> Merge:
        """Merge two players.

        Two who sat in one round or game, or who both have accounts, are 409.
        """
        return merge_players(**self.pair(**ids), by=self.user)


class MergePreview(MergeEndpoint):
    @operation(Role.ORGANISER, takes=MergeInput, gives=MergePreviewSerializer)
    def post(self, **ids: str) -> Preview:
        """Preview a merge.

        Nothing is changed.
        """
        return preview_merge(**self.pair(**ids))


class Undo(MergeEndpoint):
    def locate(self) -> None:
        self.merge = find(self.club.merges.all(), public_id=self.kwargs["merge"])

    @operation(Role.ORGANISER, gives=MergeSerializer)
    def post(self) -> Merge:
        """Undo a merge.

        The duplicate comes back under their own id.
        """
        undo_merge(self.merge, by=self.user)
        return self.merge


class Anonymise(PlayerEndpoint):
    tag = "Players"

    @operation(Role.OWNER, gives=PlayerSerializer)
    def post(self) -> Player:
        """Anonymise a player.

        It cannot be undone. No result changes.
        """
        return anonymise_player(self.player, by=self.user)
