from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from salad_league.clubs.api.filters import PlayerId
from salad_league.clubs.serializers import PlayerRow
from salad_league.core.addresses import absolute_url
from salad_league.core.api.fields import Boolean, Choice, Secret, Text
from salad_league.core.api.filters import SearchFilters
from salad_league.core.api.serializers import Input, Output, PublicOutput
from tournaments.models import Entry, Tournament
from tournaments.questions.serializers import answers_field


class EntryInput(Input):
    """Exactly one of `player` and `name`."""

    one_of = ("player", "name")

    player = Text(required=False, help_text="One of the club's players.")
    name = Text(required=False, help_text="In place of `player`: adds a new player.")
    nickname = Text(required=False, help_text="With `name`, to tell namesakes apart.")
    check_in = Boolean(default=False, help_text="Check them in too, unless they must wait.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "player" in attrs and "nickname" in attrs:
            raise ValidationError({"nickname": [_("Give this only with a new name.")]})
        return attrs


class CheckInInput(Input):
    over_capacity = Boolean(default=False, help_text="Let them in though every place is taken.")


class RegistrationInput(Input):
    cancel_secret = Text(required=False, help_text="Of a guest entry that is yours, to keep it.")
    answers = answers_field(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "cancel_secret" in attrs and "answers" in attrs:
            raise ValidationError({"answers": [_("A guest's entry keeps the answers it has.")]})
        return attrs


class CancellationInput(Input):
    cancel_secret = Text()


class EntryFilters(SearchFilters):
    status = Choice(Entry.Status.choices, required=False)
    player = PlayerId()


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


class DoorFilters(EntryFilters):
    paid = serializers.BooleanField(required=False)


class PaidInput(Input):
    paid = Boolean()


class SelfCheckInInput(Input):
    allowed = Boolean()


class DoorCodeInput(Input):
    code = Text(help_text="From the QR code at the door.")


class DoorEntrySerializer(EntrySerializer):
    paid = serializers.BooleanField()


class SelfCheckInSerializer(Output):
    allowed = serializers.SerializerMethodField()

    def get_allowed(self, tournament: Tournament) -> bool:
        return bool(tournament.door_code)


class DoorCodeSerializer(SelfCheckInSerializer):
    # No write answers with the code, since answers are kept.
    code = serializers.SerializerMethodField(
        help_text="Like `url`, null unless it is allowed, and for a read-only token."
    )
    url = serializers.SerializerMethodField(help_text="The page that the QR code opens.")

    def get_code(self, tournament: Tournament) -> str | None:
        return (tournament.door_code or None) if self.context["view"].shows_codes else None

    def get_url(self, tournament: Tournament) -> str | None:
        code = self.get_code(tournament)
        return absolute_url(reverse("self-check-in", args=[code])) if code else None
