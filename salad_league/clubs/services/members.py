"""Manages roles, and the invitations that grant them."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.access import access_to
from salad_league.clubs.models import Club, Invitation, Membership, Player, Role
from salad_league.clubs.services import audit, links, players
from salad_league.core.addresses import absolute_url
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Forbidden
from salad_league.core.ids import digest, new_secret

INVITATION_LIFETIME = timedelta(days=14)


@transaction.atomic
def invite(
    club: Club, role: Role, *, player: Player | None = None, by: User
) -> tuple[Invitation, str]:
    """Creates an invitation and returns it with its link, which cannot be had again."""
    _require_grantable(club, role, by)
    if player:
        players.require_unclaimed(player)
    secret = new_secret()
    invitation = club.invitations.create(
        role=role,
        player=player,
        digest=digest(secret),
        created_by=by,
        expires_at=timezone.now() + INVITATION_LIFETIME,
    )
    audit.record(club, by, "invitation.created", invitation, role=role)
    return invitation, absolute_url(reverse("invitation", args=[secret]))


@transaction.atomic
def revoke_invitation(invitation: Invitation, *, by: User) -> None:
    _require_grantable(invitation.club, Role(invitation.role), by)
    audit.record(invitation.club, by, "invitation.revoked", invitation)
    invitation.delete()


@transaction.atomic
def accept_role(invitation: Invitation, user: User) -> Membership:
    """Grants an invitation's role once, and never lowers a role.

    The caller grants the invitation's player, since that may merge two players.
    """
    club = lock(invitation.club)
    deleted, _kinds = Invitation.objects.filter(pk=invitation.pk).delete()
    if not deleted:
        raise Conflict("link_used", _("This invitation has already been used."))
    membership, _created = club.memberships.get_or_create(user=user)
    if Role(invitation.role).covers(membership.role):
        membership.role = invitation.role
        membership.save()
    audit.record(club, user, "invitation.accepted", invitation, role=invitation.role)
    return membership


@transaction.atomic
def change_role(membership: Membership, role: Role, *, by: User | None) -> Membership:
    _step_down(membership, role)
    if membership.role == role:
        return membership
    membership.role = role
    membership.save()
    audit.record(membership.club, by, "member.role_changed", membership.user, role=role)
    return membership


@transaction.atomic
def remove_member(membership: Membership, *, by: User | None) -> None:
    """Ends every way into the club that the member holds. Their player and games stay."""
    _step_down(membership, Role.MEMBER)
    club, user = membership.club, membership.user
    club.calendar_links.filter(user=user).delete()
    for player in club.players.filter(user=user):
        links.revoke_links(player, by=by)
    audit.record(club, by, "member.removed", user)
    membership.delete()


def _require_grantable(club: Club, role: Role, by: User) -> None:
    if role not in access_to(club, by).grantable_roles:
        raise Forbidden("forbidden", _("Only an owner decides who is an organiser or an owner."))


def _step_down(membership: Membership, role: Role) -> None:
    club = lock(membership.club)
    if not club.memberships.filter(pk=membership.pk).exists():
        raise Conflict("removed", _("That person is no longer a member."))
    membership.refresh_from_db(fields=["role"])
    owners = list(club.memberships.filter(role=Role.OWNER))
    if role != Role.OWNER and owners == [membership]:
        raise Conflict("last_owner", _("A club needs an owner. Make someone else one first."))
    if not role.covers(membership.role):
        # Or they could let themselves back in.
        club.invitations.filter(created_by=membership.user).delete()
