"""What the links in a letter do. The secret travels in the body because proxies log addresses."""

from django.utils.translation import gettext as _
from rest_framework import serializers

from salad_league.accounts.api.base import Endpoint
from salad_league.clubs.mail_queries import find_mailbox
from salad_league.clubs.services.contacts import set_stopped
from salad_league.core.api.errors import NotFound
from salad_league.core.api.fields import Boolean, Text
from salad_league.core.api.operations import ANYONE, operation
from salad_league.core.api.serializers import Input, Output
from tournaments.api.mail import TAG
from tournaments.queries.reach import find_guest_contact
from tournaments.services.guest_contacts import confirm_address


class LetterLinkInput(Input):
    secret = Text(help_text="The last part of the link in the letter.")


class OptOutInput(LetterLinkInput):
    stopped = Boolean(default=True, help_text="False asks for the club's mail again.")


class OptOutSerializer(Output):
    club = serializers.CharField(source="club.slug")
    stopped = serializers.BooleanField()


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
