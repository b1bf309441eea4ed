from salad_league.clubs.models import Club, Player, Role
from salad_league.clubs.services.clubs import EDITABLE
from salad_league.core.api.fields import Choice, Text
from salad_league.core.api.serializers import Input, ModelInput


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
