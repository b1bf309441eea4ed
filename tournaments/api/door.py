"""What only the door sees: who has paid, and the code for self check-in."""

from django.urls import reverse
from rest_framework import serializers

from salad_league.clubs.models import Role
from salad_league.core.addresses import absolute_url
from salad_league.core.api.fields import Boolean, Text
from salad_league.core.api.filters import matching
from salad_league.core.api.operations import ANYONE, listing, operation
from salad_league.core.api.serializers import Input, Output
from tournaments.api.base import TournamentEndpoint
from tournaments.api.entries import EntryEndpoint
from tournaments.api.filters import EntryFilters
from tournaments.api.serializers import EntrySerializer
from tournaments.models import Entry, Tournament
from tournaments.queries.entries import entries_of
from tournaments.services import entries
from tournaments.services.self_check_in import allow_self_check_in, check_self_in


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


class DoorList(TournamentEndpoint):
    tag = "Entries"

    @listing(Role.DOOR, of=DoorEntrySerializer, filters=DoorFilters)
    def get(self, search: str = "", **filters: object) -> list[Entry]:
        """List entries, with who has paid."""
        return matching(entries_of(self.tournament).filter(**filters), search, "player")


class Paid(EntryEndpoint):
    @operation(Role.DOOR, takes=PaidInput, gives=DoorEntrySerializer)
    def put(self, paid: bool) -> Entry:
        """Tick an entry as paid, or untick it.

        This works after the tournament has finished too.
        """
        return entries.set_paid(self.entry, paid, by=self.user)


class SelfCheckIn(TournamentEndpoint):
    tag = "Entries"

    @operation(Role.DOOR, gives=DoorCodeSerializer)
    def get(self) -> Tournament:
        """Get the code for self check-in."""
        return self.tournament

    @operation(Role.DOOR, takes=SelfCheckInInput, gives=SelfCheckInSerializer)
    def put(self, allowed: bool) -> Tournament:
        """Switch self check-in on or off.

        Switching it off and on again makes a new code.
        """
        return allow_self_check_in(self.tournament, allowed, by=self.user)


class CheckSelfIn(EntryEndpoint):
    tag = "Registration"

    @operation(ANYONE, takes=DoorCodeInput, gives=EntrySerializer)
    def post(self, code: str) -> Entry:
        """Check in with the door's code.

        Only for an entry that holds a place. A wrong or old code is 409 `self_check_in_closed`.
        """
        return check_self_in(self.entry, code, by=self.visitor)
