"""Serves the routes of an account that reach into every club where it plays."""

from django.utils.translation import gettext as _

from salad_league.accounts.api.base import Endpoint
from salad_league.clubs.api.base import PlayerEndpoint
from salad_league.clubs.models import Player, Role
from salad_league.clubs.serializers import PlayerSerializer
from salad_league.core.api.errors import invalid_at
from salad_league.core.api.operations import SIGNED_IN, operation
from tournaments.privacy.queries import Data, own_data
from tournaments.privacy.serializers import AccountDeletionInput, OwnDataSerializer
from tournaments.privacy.services.account_deletion import delete_account
from tournaments.privacy.services.anonymising import anonymise_player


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


class Anonymise(PlayerEndpoint):
    tag = "Players"

    @operation(Role.OWNER, gives=PlayerSerializer)
    def post(self) -> Player:
        """Anonymise a player.

        It cannot be undone. No result changes.
        """
        return anonymise_player(self.player, by=self.user)
