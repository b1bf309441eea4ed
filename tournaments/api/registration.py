from salad_league.accounts.api.authentication import address_of
from salad_league.core.api.errors import NotFound
from salad_league.core.api.operations import ANYONE, SIGNED_IN, operation
from tournaments.api.base import TournamentEndpoint
from tournaments.api.inputs import CancellationInput, GuestInput
from tournaments.api.serializers import EntrySerializer, GuestEntrySerializer
from tournaments.models import Entry
from tournaments.queries.entries import entry_of, find_entry
from tournaments.services import registration


class OwnRegistration(TournamentEndpoint):
    tag = "Registration"

    @operation(SIGNED_IN, gives=EntrySerializer)
    def get(self) -> Entry:
        """Get your entry."""
        return _found(entry_of(self.tournament, self.access.player))

    @operation(SIGNED_IN, gives=EntrySerializer, status=201)
    def post(self) -> Entry:
        """Register yourself.

        If you have no player in this club, one is added under your name.
        """
        return registration.register(self.tournament, self.user)

    @operation(SIGNED_IN)
    def delete(self) -> None:
        """Cancel your entry."""
        registration.cancel(_found(entry_of(self.tournament, self.access.player)), by=self.user)


class GuestRegistration(TournamentEndpoint):
    tag = "Registration"

    @operation(ANYONE, takes=GuestInput, gives=GuestEntrySerializer, status=201)
    def post(self, name: str) -> dict[str, object]:
        """Register a guest.

        Adds a new player by name, where the tournament's `registration` is `anyone`.
        """
        address = address_of(self.request)
        entry, secret = registration.register_guest(self.tournament, name, address=address)
        return {"entry": entry, "cancel_secret": secret}


class GuestCancellation(TournamentEndpoint):
    tag = "Registration"

    @operation(ANYONE, takes=CancellationInput, gives=EntrySerializer)
    def post(self, cancel_secret: str) -> Entry:
        """Cancel a guest."""
        entry = _found(find_entry(self.tournament, cancel_secret))
        return registration.cancel(entry, by=self.visitor)


def _found(entry: Entry | None) -> Entry:
    if entry is None:
        raise NotFound(Entry._meta.verbose_name)
    return entry
