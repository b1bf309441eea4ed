from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from salad_league.accounts.api.base import Endpoint
from salad_league.clubs import queries
from salad_league.clubs.api.authentication import link_of
from salad_league.clubs.api.base import ClubEndpoint, PlayerEndpoint
from salad_league.clubs.api.filters import AuditFilters, ClubFilters, MemberFilters, RoleFilters
from salad_league.clubs.models import AuditEntry, Club, Invitation, Membership, Player, Role
from salad_league.clubs.queries import by_name
from salad_league.clubs.serializers import (
    AcceptanceInput,
    AuditEntrySerializer,
    ClubInput,
    ClubSerializer,
    InvitationInput,
    InvitationPreviewSerializer,
    InvitationSerializer,
    ListedMemberSerializer,
    MemberInput,
    MemberSerializer,
    NewClubInput,
    NewInvitationSerializer,
    NewLinkSerializer,
    PlayerInput,
    PlayerSerializer,
)
from salad_league.clubs.services import clubs, links, members, players
from salad_league.core.api.errors import NotFound, find
from salad_league.core.api.filters import SearchFilters, matching
from salad_league.core.api.operations import ANYONE, SIGNED_IN, listing, operation
from salad_league.core.errors import Forbidden


class ClubList(Endpoint):
    tag = "Clubs"

    def admit(self, needs: str) -> None:
        super().admit(needs)
        if self.request.method == "POST" and not queries.may_create_club(self.user):
            raise Forbidden("forbidden", _("On this site only operators create clubs."))

    @listing(ANYONE, of=ClubSerializer, filters=ClubFilters)
    def get(self, mine: bool, search: str = "") -> list[Club]:
        """List clubs.

        Your own and those that chose to be found, by name. `search` also looks in the town.
        """
        if link := link_of(self.request):
            own = Club.objects.filter(pk=link.player.club_id)
            found = own if mine else queries.findable_clubs(None) | own
        else:
            found = queries.clubs_of(self.user) if mine else queries.findable_clubs(self.visitor)
        return matching(found, search, "name_and_town")

    @operation(SIGNED_IN, takes=NewClubInput, gives=ClubSerializer, status=201)
    def post(self, name: str, **settings: Any) -> Club:
        """Create a club.

        You become its owner. A site may leave this to its operators.
        """
        return clubs.create_club(name, owner=self.user, by=self.user, **settings)


class ClubDetail(ClubEndpoint):
    tag = "Clubs"

    @operation(ANYONE, gives=ClubSerializer)
    def get(self) -> Club:
        """Get a club."""
        return self.club

    @operation(Role.OWNER, takes=ClubInput, gives=ClubSerializer)
    def patch(self, **changes: object) -> Club:
        """Change a club."""
        return clubs.update_club(self.club, by=self.user, **changes)


class AuditLog(ClubEndpoint):
    tag = "Clubs"

    @listing(Role.ORGANISER, of=AuditEntrySerializer, filters=AuditFilters)
    def get(self, **filters: object) -> QuerySet[AuditEntry]:
        """Read the audit log.

        The latest first.
        """
        return self.club.audit_entries.filter(**filters).select_related("actor").order_by("-pk")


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


class PlayerList(ClubEndpoint):
    tag = "Players"

    @listing(Role.MEMBER, of=PlayerSerializer, filters=SearchFilters)
    def get(self, search: str = "") -> list[Player]:
        """List players.

        By name. `search` looks at nicknames too.
        """
        return by_name(matching(self.club.players.all(), search))

    @operation(Role.DOOR, takes=PlayerInput, gives=PlayerSerializer, status=201)
    def post(self, name: str, nickname: str = "") -> Player:
        """Add a player.

        Names may repeat.
        """
        return players.add_player(self.club, name, nickname=nickname, by=self.user)


class PlayerLinks(PlayerEndpoint):
    tag = "Players"

    @operation(Role.ORGANISER, gives=NewLinkSerializer, status=201)
    def post(self) -> links.IssuedLink:
        """Issue a private link.

        It acts as this player, in a browser or as a token. Their earlier links go on working.
        """
        return links.issue_link(self.player, by=self.user)

    @operation(Role.ORGANISER)
    def delete(self) -> None:
        """Revoke the private links of a player."""
        links.revoke_links(self.player, by=self.user)
