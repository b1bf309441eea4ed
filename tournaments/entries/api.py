from django.utils.translation import gettext as _

from salad_league.clubs.models import Player, Role
from salad_league.core.api.errors import NotFound, find, invalid_at
from salad_league.core.api.filters import matching
from salad_league.core.api.operations import ANY_TOKEN, ANYONE, listing, operation
from salad_league.core.errors import Conflict
from salad_league.core.web.rate_limits import client_address
from tournaments.common.api import TournamentEndpoint
from tournaments.common.queries.entries import entries_of, entry_of, find_entry, takes_registrations
from tournaments.entries.forms import SOMEONE_NEW, WhoForm
from tournaments.entries.serializers import (
    CancellationInput,
    CheckInInput,
    DoorCodeInput,
    DoorCodeSerializer,
    DoorEntrySerializer,
    DoorFilters,
    EntryDetailSerializer,
    EntryFilters,
    EntryInput,
    EntrySerializer,
    GuestEntrySerializer,
    PaidInput,
    RegistrationInput,
    SelfCheckInInput,
    SelfCheckInSerializer,
)
from tournaments.entries.services import entries, registration
from tournaments.entries.services.registration import allow_self_check_in, check_self_in
from tournaments.models import Entry, Tournament
from tournaments.money.services import set_paid
from tournaments.notifications.serializers import ReachableGuestInput
from tournaments.players.services.claims import keep_guest_entry
from tournaments.questions.services import Given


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


class OwnRegistration(TournamentEndpoint):
    tag = "Registration"

    @operation(ANY_TOKEN, gives=EntrySerializer)
    def get(self) -> Entry:
        """Get your entry."""
        return _found(entry_of(self.tournament, self.access.player))

    @operation(ANY_TOKEN, takes=RegistrationInput, gives=EntrySerializer, status=201)
    def post(self, cancel_secret: str = "", answers: Given | None = None) -> Entry:
        """Register yourself.

        If you have no player in this club, one is added under your name. With the
        `cancel_secret` of an entry that you made as a guest, that entry becomes your account's:
        at once if its player is new to the club, and otherwise once an organiser approves.
        """
        if cancel_secret:
            entry = _found(registration.standing_guest_entry(self.tournament, cancel_secret))
            player = keep_guest_entry(entry, self.user, [entry.digest])
            return entry_of(self.tournament, player) or entry
        link = self.access.link
        return registration.register(self.tournament, link.player if link else self.user, answers)

    @operation(ANY_TOKEN)
    def delete(self) -> None:
        """Cancel your entry."""
        entry = _found(entry_of(self.tournament, self.access.player))
        registration.cancel(entry, by=self.visitor)


class GuestRegistration(TournamentEndpoint):
    tag = "Registration"

    @operation(ANYONE, takes=ReachableGuestInput, gives=GuestEntrySerializer, status=201)
    def post(
        self,
        name: str,
        nickname: str = "",
        player: str = "",
        answers: Given | None = None,
        **details: str,
    ) -> dict[str, object]:
        """Register a guest.

        Adds a new player by name, where the tournament's `registration` is `anyone`. A name that
        the club already has is 409 `name_taken`, unless a new `nickname` or the `player` meant
        comes with it. An `email` is sent one letter, which asks to confirm it.
        """
        entry, secret = registration.register_guest(
            self.tournament,
            self._meant(name, nickname, player),
            nickname=nickname,
            address=client_address(self.request),
            secret="",
            answers=answers,
            sees_names=self.shows_names,
            **details,
        )
        return {"entry": entry, "cancel_secret": secret}

    def _meant(self, name: str, nickname: str, player: str) -> Player | str:
        for_guests = self.tournament.registration == Tournament.Registration.ANYONE
        if not (for_guests and takes_registrations(self.tournament)):
            return name  # the service says why not, and no namesake is given away
        asked = {"name": name, "nickname": nickname, "who": player or SOMEONE_NEW}
        form = WhoForm(self.club, data=asked)
        form.full_clean()
        if player and not isinstance(form.chosen, Player):
            message = _("The club has no player with this id and that name.")
            raise invalid_at(("player",), message, "unknown_player")
        if form.namesakes and not form.chosen:
            raise _name_taken(form.namesakes)
        return form.chosen or name


class GuestCancellation(TournamentEndpoint):
    tag = "Registration"

    @operation(ANYONE, takes=CancellationInput, gives=EntrySerializer)
    def post(self, cancel_secret: str) -> Entry:
        """Cancel a guest."""
        entry = _found(find_entry(self.tournament, cancel_secret))
        return registration.cancel(entry, by=self.visitor)


def _name_taken(namesakes: list[Player]) -> Conflict:
    message = _(
        "The club already has %(players)s. Give the id of the player you mean, "
        "or a new nickname for someone else."
    )
    listed = ", ".join(f"{player} [{player.public_id}]" for player in namesakes)
    only = {"player": namesakes[0].public_id} if len(namesakes) == 1 else {}
    return Conflict("name_taken", message % {"players": listed}, field="name", **only)


def _found(entry: Entry | None) -> Entry:
    if entry is None:
        raise NotFound(Entry._meta.verbose_name)
    return entry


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

        Ticking writes the tournament's `fee` to the ledger, and unticking refunds what was taken.
        This works after the tournament has finished too.
        """
        return set_paid(self.entry, paid, by=self.user)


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
