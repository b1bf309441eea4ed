"""The routes of an account that reach into every club where it plays."""

from django.utils.translation import gettext as _
from rest_framework import serializers

from salad_league.accounts.api.base import Endpoint
from salad_league.core.api.errors import invalid_at
from salad_league.core.api.fields import Boolean, Text
from salad_league.core.api.operations import SIGNED_IN, operation
from salad_league.core.api.serializers import Input, Output
from tournaments.exchange.leaving import delete_account
from tournaments.exchange.own_data import Data, own_data


class OwnDataSerializer(Output):
    format = serializers.IntegerField()
    made_at = serializers.DateTimeField()
    account = serializers.DictField()
    players = serializers.ListField(child=serializers.DictField())


class AccountDeletionInput(Input):
    email = Text(help_text="The account's address, to show that the right token is in use.")
    anonymise = Boolean(help_text="Whether your name is taken off your games too.")


class OwnData(Endpoint):
    tag = "Account"

    @operation(SIGNED_IN, gives=OwnDataSerializer)
    def get(self) -> Data:
        """Get all the data held about you.

        It holds no secrets.
        """
        return own_data(self.user)


class DeleteAccount(Endpoint):
    tag = "Account"

    @operation(SIGNED_IN, takes=AccountDeletionInput)
    def post(self, email: str, anonymise: bool) -> None:
        """Delete your account.

        It cannot be undone. The only owner of a club, or the site's only operator, is 409.
        """
        if email.casefold() != self.user.email.casefold():
            raise invalid_at(("email",), _("This is not the address of the token's account."))
        delete_account(self.user, anonymise=anonymise)
