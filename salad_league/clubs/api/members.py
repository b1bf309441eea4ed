from django.db.models import QuerySet

from salad_league.accounts.api.base import Endpoint
from salad_league.clubs import queries
from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.api.filters import MemberFilters, RoleFilters
from salad_league.clubs.api.inputs import AcceptanceInput, InvitationInput, MemberInput
from salad_league.clubs.api.serializers import (
    InvitationPreviewSerializer,
    InvitationSerializer,
    ListedMemberSerializer,
    MemberSerializer,
    NewInvitationSerializer,
)
from salad_league.clubs.models import Invitation, Membership, Role
from salad_league.clubs.services import members
from salad_league.core.api.errors import NotFound, find
from salad_league.core.api.filters import matching
from salad_league.core.api.operations import ANYONE, listing, operation


class MemberList(ClubEndpoint):
    tag = "Members"

    @listing(Role.ORGANISER, of=ListedMemberSerializer, filters=MemberFilters)
    def get(self, search: str = "", **filters: str) -> list[Membership]:
        """List members."""
        return matching(queries.members(self.club).filter(**filters), search, "user")


class MemberDetail(ClubEndpoint):
    tag = "Members"

    def locate(self) -> None:
        self.member = find(queries.members(self.club), public_id=self.kwargs["member"])

    @operation(Role.OWNER, takes=MemberInput, gives=MemberSerializer)
    def patch(self, role: str | None = None) -> Membership:
        """Change a role."""
        return members.change_role(self.member, Role(role), by=self.user) if role else self.member

    @operation(Role.OWNER)
    def delete(self) -> None:
        """Remove a member.

        Their player and games stay.
        """
        members.remove_member(self.member, by=self.user)


class InvitationList(ClubEndpoint):
    tag = "Members"

    @listing(Role.ORGANISER, of=InvitationSerializer, filters=RoleFilters)
    def get(self, **filters: str) -> QuerySet[Invitation]:
        """List open invitations."""
        return queries.open_invitations(self.club).filter(**filters)

    @operation(Role.ORGANISER, takes=InvitationInput, gives=NewInvitationSerializer, status=201)
    def post(self, role: str, player: str | None = None) -> dict[str, object]:
        """Create an invitation.

        It works once. Only an owner invites organisers and owners.
        """
        claimed = self.player_by_id(player) if player else None
        invitation, url = members.invite(self.club, Role(role), player=claimed, by=self.user)
        return {"invitation": invitation, "url": url, "secret": url.split("/")[-2]}


class InvitationPreview(Endpoint):
    tag = "Members"

    @operation(ANYONE, takes=AcceptanceInput, gives=InvitationPreviewSerializer)
    def post(self, secret: str) -> Invitation:
        """Preview an invitation.

        This does not use it up.
        """
        if (invitation := queries.find_invitation(secret)) is None:
            raise NotFound(Invitation._meta.verbose_name)
        return invitation


class InvitationDetail(ClubEndpoint):
    tag = "Members"

    def locate(self) -> None:
        self.invitation = find(self.club.invitations.all(), public_id=self.kwargs["invitation"])

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Revoke an invitation."""
        members.revoke_invitation(self.invitation, by=self.user)
