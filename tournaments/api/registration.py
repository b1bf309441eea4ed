from django.utils.translation import gettext as _

from salad_league.clubs.models import Player
from salad_league.core.api.errors import NotFound, invalid_at
from salad_league.core.api.operations import ANY_TOKEN, ANYONE, operation
from salad_league.core.errors import Conflict
from salad_league.core.limits import client_address
from tournaments.api.base import TournamentEndpoint
from tournaments.api.inputs import CancellationInput, RegistrationInput
from tournaments.api.mail_shapes import ReachableGuestInput
from tournaments.api.serializers import EntrySerializer, GuestEntrySerializer
from tournaments.exchange.claims import keep_guest_entry
from tournaments.forms.who import SOMEONE_NEW, WhoForm
from tournaments.models import Entry, Tournament
from tournaments.queries.entries import entry_of, find_entry, takes_registrations
from tournaments.services import registration


class OwnRegistration(TournamentEndpoint):
    tag = "Registration"

    @operation(ANY_TOKEN, gives=EntrySerializer)
    def get(self) -> Entry:
        """Get your entry."""
        return _found(entry_of(self.tournament, self.access.player))

    @operation(ANY_TOKEN, takes=RegistrationInput, gives=EntrySerializer, status=201)
    def post(self, cancel_secret: str = "") -> Entry:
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
        return registration.register(self.tournament, link.player if link else self.user)

    @operation(ANY_TOKEN)
    def delete(self) -> None:
        """Cancel your entry."""
        entry = _found(entry_of(self.tournament, self.access.player))
        registration.cancel(entry, by=self.visitor)


class GuestRegistration(TournamentEndpoint):
    tag = "Registration"

    @operation(ANYONE, takes=ReachableGuestInput, gives=GuestEntrySerializer, status=201)
    def post(
        self, name: str, nickname: str = "", player: str = "", **details: str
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
