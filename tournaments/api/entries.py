from salad_league.clubs.models import Role
from salad_league.core.api.errors import find
from salad_league.core.api.filters import matching
from salad_league.core.api.operations import ANY_TOKEN, ANYONE, listing, operation
from tournaments.api.base import TournamentEndpoint
from tournaments.api.filters import EntryFilters
from tournaments.api.inputs import CheckInInput, EntryInput
from tournaments.api.serializers import EntryDetailSerializer, EntrySerializer
from tournaments.models import Entry
from tournaments.queries.entries import entries_of
from tournaments.services import entries, registration


class EntryList(TournamentEndpoint):
    tag = "Entries"

    @listing(ANYONE, of=EntrySerializer, filters=EntryFilters)
    def get(self, search: str = "", **filters: object) -> list[Entry]:
        """List entries.

        In the order of entry, which is the waiting list's. Until play begins it needs a role in
        the club, a player in it or a private link: others get the counts from the tournament.
        """
        self.require_names()
        return matching(entries_of(self.tournament).filter(**filters), search, "player")

    @operation(Role.DOOR, takes=EntryInput, gives=EntrySerializer, status=201)
    def post(self, check_in: bool, player: str = "", name: str = "", nickname: str = "") -> Entry:
        """Enter a player.

        Once every place is taken, they join the waiting list.
        """
        if player and not check_in:
            return entries.enter_and_confirm(
                self.tournament, self.player_by_id(player), by=self.user
            )
        who = self.player_by_id(player) if player else name
        return entries.admit(self.tournament, who, nickname=nickname, here=check_in, by=self.user)


class EntryEndpoint(TournamentEndpoint):
    tag = "Entries"

    def locate(self) -> None:
        super().locate()
        self.entry = find(entries_of(self.tournament), public_id=self.kwargs["entry"])


class EntryDetail(EntryEndpoint):
    @operation(ANYONE, gives=EntryDetailSerializer)
    def get(self) -> Entry | dict[str, object]:
        """Get an entry.

        Whoever may not list the entries gets only its status.
        """
        entry = self.entry
        return entry if self.shows_names else {"public_id": entry.public_id, "status": entry.status}


class CheckIn(EntryEndpoint):
    @operation(Role.DOOR, takes=CheckInInput, gives=EntrySerializer)
    def post(self, over_capacity: bool) -> Entry:
        """Check in.

        They are seated from the next round. This also brings back someone who withdrew.
        """
        return entries.check_in(self.entry, by=self.user, over_capacity=over_capacity)


class UndoCheckIn(EntryEndpoint):
    @operation(Role.DOOR, gives=EntrySerializer)
    def post(self) -> Entry:
        """Undo a check-in.

        They keep their place.
        """
        return entries.undo_check_in(self.entry, by=self.user)


class Withdraw(EntryEndpoint):
    def admit(self, needs: str) -> None:
        super().admit(needs)
        player = self.access.player
        if not (player and player.entries.filter(public_id=self.kwargs["entry"]).exists()):
            self.access.require(Role.DOOR)

    @operation(ANY_TOKEN, gives=EntrySerializer)
    def post(self) -> Entry:
        """Withdraw an entry.

        The role `door` may withdraw anyone. Others may withdraw only their own entry, and only
        until they have been seated. The place goes to whoever has waited longest.
        """
        leave = entries.withdraw if self.access.is_door else registration.cancel
        return leave(self.entry, by=self.visitor)
