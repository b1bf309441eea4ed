"""Serves the routes that change a player, tie one to an account, or merge two."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from salad_league.accounts.api.base import Endpoint
from salad_league.clubs.access import Access, access_to
from salad_league.clubs.api.base import ClubEndpoint, PlayerEndpoint
from salad_league.clubs.models import Invitation, Player, Role
from salad_league.clubs.queries import find_invitation, players_by_id
from salad_league.clubs.serializers import (
    AcceptanceInput,
    AccessSerializer,
    PlayerDetailSerializer,
    PlayerInput,
    PlayerSerializer,
)
from salad_league.clubs.services import players
from salad_league.core.api.errors import NotFound, find
from salad_league.core.api.operations import ANY_TOKEN, ANYONE, SIGNED_IN, listing, operation
from salad_league.core.errors import Conflict
from tournaments.models import Claim, Merge
from tournaments.players.queries import (
    Preview,
    Suggestion,
    merges_of,
    preview_merge,
    suggest_duplicates,
)
from tournaments.players.serializers import (
    ClaimFilters,
    ClaimInput,
    ClaimSerializer,
    DuplicateSerializer,
    MergeInput,
    MergePreviewSerializer,
    MergeSerializer,
    OwnAccessSerializer,
)
from tournaments.players.services import claims, roster
from tournaments.players.services.merging import merge_players, undo_merge


class OwnAccess(ClubEndpoint):
    tag = "Clubs"

    @operation(ANY_TOKEN, gives=OwnAccessSerializer)
    def get(self) -> Access:
        """Get your role and player.

        And where that player sits now.
        """
        return self.access


class PlayerDetail(PlayerEndpoint):
    tag = "Players"

    @operation(ANYONE, gives=PlayerDetailSerializer)
    def get(self) -> Player:
        """Get a player."""
        return self.player

    @operation(Role.ORGANISER, takes=PlayerInput, gives=PlayerDetailSerializer)
    def patch(self, **changes: str) -> Player:
        """Rename a player."""
        return players.update_player(self.player, by=self.user, **changes)

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Delete a player.

        Their entries go too. One who has been seated is 409.
        """
        roster.delete_player(self.player, by=self.user)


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


class MergeEndpoint(ClubEndpoint):
    tag = "Players"

    def pair(self, **ids: str) -> dict[str, Player]:
        pair = {name: players_by_id(self.club, [key], field=name)[0] for name, key in ids.items()}
        # Or sending a merge again could merge away the player who has since absorbed it.
        if pair["duplicate"].public_id != ids["duplicate"]:
            message = _("That duplicate is already merged into %(name)s.")
            raise Conflict("already_merged", message % {"name": pair["duplicate"]})
        return pair


class Duplicates(MergeEndpoint):
    @listing(Role.ORGANISER, of=DuplicateSerializer)
    def get(self) -> list[Suggestion]:
        """List players who may be one person.

        The likeliest first.
        """
        return suggest_duplicates(self.club)


class MergeList(MergeEndpoint):
    @listing(Role.ORGANISER, of=MergeSerializer)
    def get(self) -> QuerySet[Merge]:
        """List merges.

        The latest first.
        """
        return merges_of(self.club)

    @operation(Role.ORGANISER, takes=MergeInput, gives=MergeSerializer, status=201)
    def post(self, **ids: str) -> Merge:
        """Merge two players.

        Two who sat in one round or game, or who both have accounts, are 409.
        """
        return merge_players(**self.pair(**ids), by=self.user)


class MergePreview(MergeEndpoint):
    @operation(Role.ORGANISER, takes=MergeInput, gives=MergePreviewSerializer)
    def post(self, **ids: str) -> Preview:
        """Preview a merge.

        Nothing is changed.
        """
        return preview_merge(**self.pair(**ids))


class Undo(MergeEndpoint):
    def locate(self) -> None:
        self.merge = find(self.club.merges.all(), public_id=self.kwargs["merge"])

    @operation(Role.ORGANISER, gives=MergeSerializer)
    def post(self) -> Merge:
        """Undo a merge.

        The duplicate comes back under their own id.
        """
        undo_merge(self.merge, by=self.user)
        return self.merge
