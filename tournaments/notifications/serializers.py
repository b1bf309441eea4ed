from rest_framework import serializers

from salad_league.clubs.mail import queries as mail
from salad_league.clubs.models import Player
from salad_league.clubs.serializers import PlayerRow
from salad_league.core.api.fields import Boolean, Secret, Text
from salad_league.core.api.serializers import Input, ModelInput, Output, PublicOutput
from tournaments.models import Entry, Message
from tournaments.notifications.queries import Why
from tournaments.questions.serializers import answers_field


class GuestInput(ModelInput):
    player = Text(required=False, help_text="Which of the club's players of that name is meant.")

    class Meta:
        model = Player
        fields = ["name", "nickname", "player"]


SHARED = "In a home league, the player's table sees their number and address."


class ContactInput(Input):
    email = Text(required=False, allow_blank=True, max_length=254)
    phone = Text(required=False, allow_blank=True, max_length=30)


class OwnContactInput(Input):
    phone = Text(required=False, allow_blank=True, max_length=30)
    wants_mail = Boolean(required=False)
    shared_with_table = Boolean(required=False, help_text=SHARED)


class ReachableGuestInput(GuestInput, ContactInput):
    answers = answers_field(required=False)

    class Meta(GuestInput.Meta):
        fields = [*GuestInput.Meta.fields, "email", "phone", "answers"]


class MessageInput(ModelInput):
    replies = Boolean(default=False, help_text="Show them your address, so that they can reply.")

    class Meta:
        model = Message
        fields = ["subject", "text", "replies"]


class OwnContactSerializer(Output):
    phone = serializers.SerializerMethodField()
    wants_mail = serializers.SerializerMethodField(help_text="False after either way to opt out.")
    shared_with_table = serializers.SerializerMethodField(help_text=SHARED)

    def get_shared_with_table(self, player: Player) -> bool:
        return mail.contact_of(player).shared_with_table

    def get_phone(self, player: Player) -> str:
        return mail.contact_of(player).phone

    def get_wants_mail(self, player: Player) -> bool:
        return mail.gets_mail(player)


class ContactSerializer(OwnContactSerializer):
    email = serializers.SerializerMethodField(help_text="An account's own address is not shown.")

    def get_email(self, player: Player) -> str:
        return mail.contact_of(player).email


class MessageSerializer(PublicOutput):
    subject = serializers.CharField()
    text = serializers.CharField()
    letters = serializers.IntegerField(help_text="How many addresses it was queued for.")
    created_at = serializers.DateTimeField()


class ToPhoneSerializer(PlayerRow):
    status = serializers.ChoiceField(Entry.Status.choices, source="entry.status")
    phone = serializers.CharField()
    guest_phone = serializers.CharField(help_text="Typed by whoever registered the name.")
    why = serializers.ChoiceField(Why.choices)


class FeedsSerializer(Output):
    player_url = Secret()
    club_url = Secret()


class LetterLinkInput(Input):
    # The secret travels in the body because proxies log addresses.
    secret = Text(help_text="The last part of the link in the letter.")


class OptOutInput(LetterLinkInput):
    stopped = Boolean(default=True, help_text="False asks for the club's mail again.")


class OptOutSerializer(Output):
    club = serializers.CharField(source="club.slug")
    stopped = serializers.BooleanField()
