from rest_framework import serializers

from salad_league.clubs.models import MAX_GROUPS, Group
from salad_league.clubs.serializers import PlayerRow
from salad_league.core.api.fields import Text
from salad_league.core.api.paging import PageQuery
from salad_league.core.api.serializers import Input, ModelInput, PublicOutput


class GroupSerializer(PublicOutput):
    name = serializers.CharField()


class GroupInput(ModelInput):
    class Meta:
        model = Group
        fields = ["name"]


class GroupMemberSerializer(PlayerRow):
    pass


class LeagueInput(Input):
    divisions = serializers.ListField(
        child=Text(),
        max_length=MAX_GROUPS,
        required=False,
        help_text="The ids of groups that are each seated among themselves, the top one first.",
    )
    teams = serializers.ListField(
        child=Text(), max_length=MAX_GROUPS, required=False, help_text="The ids of groups."
    )


class NetQuery(Input):
    net = serializers.BooleanField(
        required=False, help_text="With handicaps or without. At first, as decides the winners."
    )


class SelectionQuery(NetQuery):
    group = Text(required=False, help_text="Only this group's players, ranked afresh.")


class StandingsQuery(SelectionQuery):
    net = serializers.BooleanField(default=False, help_text="With the handicaps taken off.")


class StandingsFilters(StandingsQuery, PageQuery):
    pass


class NetFilters(NetQuery, PageQuery):
    pass
