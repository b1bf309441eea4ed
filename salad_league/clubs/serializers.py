from rest_framework import serializers

from salad_league.clubs.models import Club, Player, Role
from salad_league.clubs.services.clubs import EDITABLE
from salad_league.core.api.fields import Choice, Secret, Text
from salad_league.core.api.serializers import Input, ModelInput, Output, PublicOutput


class ClubSerializer(Output):
    slug = serializers.CharField()
    name = serializers.CharField()
    description = serializers.CharField()
    town = serializers.CharField()
    meets = serializers.CharField(help_text="When and where, in the club's own words.")
    how_to_join = serializers.CharField()
    is_public = serializers.BooleanField()
    currency = serializers.CharField(help_text="Of every amount, such as `CAD`.")
    is_listed = serializers.BooleanField(help_text="Whether it is in the list of clubs.")
    is_indexed = serializers.BooleanField(help_text="Whether search engines may list its pages.")
    time_zone = serializers.CharField()
    language = serializers.CharField(help_text="For mail to those with none: `en` or `fr-ca`.")
    confirmation = serializers.ChoiceField(
        Club.Confirmation.choices, help_text="Who confirms a result that a table sends in."
    )


class AccessSerializer(Output):
    club = serializers.CharField(source="club.slug")
    role = serializers.ChoiceField(Role.choices, allow_null=True)
    player = serializers.CharField(source="player.public_id", allow_null=True)


class MemberSerializer(PublicOutput):
    user = serializers.CharField(source="user.public_id")
    name = serializers.CharField(source="user.name")
    role = serializers.ChoiceField(Role.choices)


class ListedMemberSerializer(MemberSerializer):
    email = serializers.EmailField(source="user.email")


class InvitationSerializer(PublicOutput):
    role = serializers.ChoiceField(Role.choices)
    player = serializers.CharField(source="player.public_id", allow_null=True)
    expires_at = serializers.DateTimeField()


class InvitationPreviewSerializer(Output):
    club = serializers.CharField(source="club.slug")
    club_name = serializers.CharField(source="club.name")
    role = serializers.ChoiceField(Role.choices)
    player_name = serializers.CharField(
        source="player", allow_null=True, help_text="Whose games come with it."
    )


class NewInvitationSerializer(Output):
    id = serializers.CharField(source="invitation.public_id")
    role = serializers.ChoiceField(Role.choices, source="invitation.role")
    player = serializers.CharField(source="invitation.player.public_id", allow_null=True)
    expires_at = serializers.DateTimeField(source="invitation.expires_at")
    url = Secret()
    secret = Secret()


class AuditEntrySerializer(Output):
    action = serializers.CharField()
    subject = serializers.CharField(help_text="The id of what changed, or the club's slug.")
    actor = serializers.CharField(source="actor.public_id", allow_null=True)
    actor_name = serializers.CharField(source="actor.name", allow_null=True)
    details = serializers.DictField(source="data")
    created_at = serializers.DateTimeField()


class PlayerSerializer(PublicOutput):
    name = serializers.CharField()
    nickname = serializers.CharField()


class PlayerDetailSerializer(PlayerSerializer):
    has_links = serializers.SerializerMethodField(help_text="Null for all but organisers.")

    def get_has_links(self, player: Player) -> bool | None:
        return player.links.exists() if self.context["view"].access.is_organiser else None


class NewLinkSerializer(Output):
    url = Secret()
    token = Secret()


class PlayerRow(Output):
    player = serializers.CharField(source="player.public_id")
    name = serializers.CharField(source="player", help_text="With any nickname in brackets.")


class ClubInput(ModelInput):
    class Meta:
        model = Club
        fields = EDITABLE


class NewClubInput(ModelInput):
    slug = Text(required=False, help_text="The club's name in URLs. Made from `name` if left out.")

    class Meta:
        model = Club
        fields = ["slug", *EDITABLE]


class MemberInput(Input):
    role = Choice(Role.choices)


class InvitationInput(Input):
    role = Choice(Role.choices, default=Role.MEMBER.value)
    player = Text(
        required=False, allow_null=True, help_text="A player whose games the invited person gets."
    )


class AcceptanceInput(Input):
    secret = Text(help_text="The last part of the invitation's link.")


class PlayerInput(ModelInput):
    class Meta:
        model = Player
        fields = ["name", "nickname"]
