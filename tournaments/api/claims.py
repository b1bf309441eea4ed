"""The routes by which an account comes by a player."""

from django.db.models import QuerySet
from rest_framework import serializers

from salad_league.accounts.api.base import Endpoint
from salad_league.clubs.access import Access, access_to
from salad_league.clubs.api.base import ClubEndpoint, PlayerEndpoint
from salad_league.clubs.api.inputs import AcceptanceInput
from salad_league.clubs.api.serializers import AccessSerializer, PlayerSerializer
from salad_league.clubs.models import Invitation, Player, Role
from salad_league.clubs.queries import find_invitation
from salad_league.core.api.errors import NotFound, find
from salad_league.core.api.fields import Choice, Text
from salad_league.core.api.operations import SIGNED_IN, listing, operation
from salad_league.core.api.paging import PageQuery
from salad_league.core.api.serializers import ModelInput, PublicOutput
from tournaments.exchange import claims
from tournaments.models import Claim


class ClaimInput(ModelInput):
    player = Text(help_text="The id of the player whom you say you are.")

    class Meta:
        model = Claim
        fields = ["player", "note"]


class ClaimFilters(PageQuery):
    status = Choice(Claim.Status.choices, required=False)


class ClaimSerializer(PublicOutput):
    player = serializers.CharField(source="player.public_id")
    name = serializers.CharField(source="player")
    user_name = serializers.CharField(source="user.name")
    email = serializers.EmailField(source="user.email", help_text="It may be unverified.")
    note = serializers.CharField()
    status = serializers.ChoiceField(Claim.Status.choices)
    created_at = serializers.DateTimeField()


class AcceptInvitation(Endpoint):
    tag = "Members"

    # The secret travels in the body because proxies log addresses.
    @operation(SIGNED_IN, takes=AcceptanceInput, gives=AccessSerializer)
    def post(self, secret: str) -> Access:
        """Accept an invitation.

        If it names a player, the one you have now is merged into them; where that cannot be, 409.
        """
        if (invitation := find_invitation(secret)) is None:
            raise NotFound(Invitation._meta.verbose_name)
        return access_to(claims.accept_invitation(invitation, self.user).club, self.user)


class PlayAs(PlayerEndpoint):
    tag = "Players"

    @operation(Role.ORGANISER, gives=PlayerSerializer)
    def post(self) -> Player:
        """Claim a player.

        You play as them from now on, and the player you had is merged into them. One who has
        another account is 409.
        """
        return claims.grant_player(self.player, self.user, by=self.user)

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Untie a player from their account.

        If the tie had merged the account's earlier player into this one, that merge is undone.
        The account keeps its role.
        """
        claims.untie_account(self.player, by=self.user)


class ClaimList(ClubEndpoint):
    tag = "Players"

    @listing(SIGNED_IN, of=ClaimSerializer, filters=ClaimFilters)
    def get(self, **filters: str) -> QuerySet[Claim]:
        """List claims.

        The latest first. An organiser sees all of them, and anyone else their own.
        """
        rows = claims.claims_of(self.club).filter(**filters)
        return rows if self.access.is_organiser else rows.filter(user=self.user)

    @operation(SIGNED_IN, takes=ClaimInput, gives=ClaimSerializer, status=201)
    def post(self, player: str, note: str = "") -> Claim:
        """Ask for a player's games.

        Nothing is granted until an organiser approves.
        """
        return claims.ask_for_player(self.player_by_id(player), self.user, note=note)


class OwnClaim(ClubEndpoint):
    tag = "Players"

    def locate(self) -> None:
        self.claim = find(self.club.claims.all(), public_id=self.kwargs["claim"], user=self.user)

    @operation(SIGNED_IN)
    def delete(self) -> None:
        """Withdraw your claim."""
        claims.withdraw_claim(self.claim, by=self.user)


class ClaimEndpoint(ClubEndpoint):
    tag = "Players"

    def locate(self) -> None:
        self.claim = find(self.club.claims.all(), public_id=self.kwargs["claim"])


class Approve(ClaimEndpoint):
    @operation(Role.ORGANISER, gives=ClaimSerializer)
    def post(self) -> Claim:
        """Approve a claim.

        A player whom the account already has is merged into the one claimed.
        """
        return claims.approve_claim(self.claim, by=self.user)


class Decline(ClaimEndpoint):
    @operation(Role.ORGANISER, gives=ClaimSerializer)
    def post(self) -> Claim:
        """Decline a claim."""
        return claims.decline_claim(self.claim, by=self.user)
