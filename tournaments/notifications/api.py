from django.db.models import QuerySet
from django.utils.translation import gettext as _

from salad_league.accounts.api.base import Endpoint
from salad_league.clubs.api.base import ClubEndpoint, PlayerEndpoint
from salad_league.clubs.mail.queries import calendar_link_of, find_mailbox
from salad_league.clubs.mail.services import calendar_links, contacts
from salad_league.clubs.mail.services.contacts import set_stopped
from salad_league.clubs.models import Player, Role
from salad_league.core.api.errors import NotFound
from salad_league.core.api.operations import ANY_TOKEN, ANYONE, listing, operation
from salad_league.core.errors import Conflict
from tournaments.common.api import TournamentEndpoint
from tournaments.models import Message
from tournaments.notifications import serializers
from tournaments.notifications.queries import Recipient, find_guest_contact, to_phone
from tournaments.notifications.serializers import LetterLinkInput, OptOutInput, OptOutSerializer
from tournaments.notifications.services.guest_contacts import confirm_address
from tournaments.notifications.services.messages import send_message

TAG = "Mail and calendars"


class MessageList(TournamentEndpoint):
    tag = TAG

    @listing(Role.ORGANISER, of=serializers.MessageSerializer)
    def get(self) -> QuerySet[Message]:
        """List messages to entrants."""
        return self.tournament.messages.order_by("-pk")

    @operation(
        Role.ORGANISER,
        takes=serializers.MessageInput,
        gives=serializers.MessageSerializer,
        status=201,
    )
    def post(self, subject: str, text: str, replies: bool) -> Message:
        """Write to all entrants.

        The waiting list gets it too. A site that sends no mail answers 409 `no_mail`.
        """
        return send_message(self.tournament, subject, text, replies=replies, by=self.user)


class PhoneList(TournamentEndpoint):
    tag = TAG

    @listing(Role.ORGANISER, of=serializers.ToPhoneSerializer)
    def get(self) -> list[Recipient]:
        """List the entrants whom mail does not reach."""
        return to_phone(self.tournament)


class PlayerContact(PlayerEndpoint):
    tag = TAG

    @operation(Role.ORGANISER, gives=serializers.ContactSerializer)
    def get(self) -> Player:
        """Get the contact details of a player."""
        return self.player

    @operation(Role.ORGANISER, takes=serializers.ContactInput, gives=serializers.ContactSerializer)
    def patch(self, **details: str) -> Player:
        """Change the contact details of a player."""
        contacts.keep_contact(self.player, by=self.user, **details)
        return self.player


class OwnContact(ClubEndpoint):
    tag = TAG

    @operation(ANY_TOKEN, gives=serializers.OwnContactSerializer)
    def get(self) -> Player:
        """Get your contact details."""
        return self._player()

    @operation(ANY_TOKEN, takes=serializers.OwnContactInput, gives=serializers.OwnContactSerializer)
    def patch(self, **choices: object) -> Player:
        """Change your phone number, or who may reach you."""
        contacts.change_own_contact(self._player(), by=self.visitor, **choices)
        return self._player()

    def _player(self) -> Player:
        if self.access.player is None:
            raise _no_player()
        return self.access.player


class OwnCalendar(ClubEndpoint):
    tag = TAG

    @operation(ANY_TOKEN, gives=serializers.FeedsSerializer, status=201)
    def post(self) -> calendar_links.Feeds:
        """Get private calendar addresses.

        One for the tournaments that you have entered, and one for all the club's. Your earlier
        ones stop working.
        """
        if not (self.access.link or self.visitor):  # a private link of another club
            raise _no_player()
        return calendar_links.issue(self.access)

    @operation(ANY_TOKEN)
    def delete(self) -> None:
        """Revoke your calendar addresses."""
        if held := calendar_link_of(self.access):
            calendar_links.revoke(held, by=self.visitor)


def _no_player() -> Conflict:
    return Conflict("no_player", _("You have no player in this club."))


class OptOut(Endpoint):
    tag = TAG

    @operation(ANYONE, takes=OptOutInput, gives=OptOutSerializer)
    def post(self, secret: str, stopped: bool) -> object:
        """Stop or resume a club's mail to an address."""
        if (mailbox := find_mailbox(secret)) is None:
            raise NotFound(_("link"))
        set_stopped(mailbox, stopped)
        return mailbox


class ConfirmAddress(Endpoint):
    tag = TAG

    @operation(ANYONE, takes=LetterLinkInput)
    def post(self, secret: str) -> None:
        """Confirm a guest's address."""
        if (contact := find_guest_contact(secret)) is None:
            raise NotFound(_("link"))
        confirm_address(contact)
