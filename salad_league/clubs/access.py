"""Decides what a visitor may do in a club. Pages and the API both ask here."""

from dataclasses import dataclass
from functools import cached_property

from django.http import Http404
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player, PlayerLink, Role
from salad_league.core.db.rows import get_or_none
from salad_league.core.errors import Forbidden


class LoginNeeded(Forbidden):
    status = 401

    def __init__(self) -> None:
        super().__init__("not_authenticated", _("Sign in to do this."))


@dataclass
class Access:
    club: Club
    user: User | None
    role: Role | None
    link: PlayerLink | None = None  # held by the visitor, who then acts as its player

    @property
    def sees_club(self) -> bool:
        return self.club.is_public or self.role is not None or self.link is not None

    def has(self, role: Role) -> bool:
        return self.role is not None and self.role.covers(role)

    def require(self, role: Role | None) -> None:
        """Refuses a visitor below this role. With no role, the club need only be visible."""
        if self.has(role) if role else self.sees_club:
            return
        if self.user is None and self.link is None:
            raise LoginNeeded
        if not self.sees_club:
            raise Http404
        message = _("This needs the role “%(role)s” in %(club)s.")
        needed = (role or Role.MEMBER).label
        raise Forbidden("forbidden", message % {"role": needed, "club": self.club})

    @property
    def is_insider(self) -> bool:
        """Tells whether a role, a player or a private link lets them see who is coming."""
        return self.role is not None or self.player is not None

    @property
    def is_member(self) -> bool:
        return self.has(Role.MEMBER)

    @property
    def is_door(self) -> bool:
        return self.has(Role.DOOR)

    @property
    def is_organiser(self) -> bool:
        return self.has(Role.ORGANISER)

    @property
    def is_owner(self) -> bool:
        return self.has(Role.OWNER)

    @property
    def grantable_roles(self) -> list[Role]:
        """Lists the roles that they may grant: any for an owner, lesser ones for an organiser."""
        if self.is_owner:
            return list(Role)
        return [Role.MEMBER, Role.DOOR] if self.is_organiser else []

    @cached_property
    def player(self) -> Player | None:
        """Returns the visitor's own player in this club."""
        if self.link:
            return self.link.player
        return get_or_none(self.club.players.all(), user=self.user) if self.user else None


def access_to(club: Club, user: User | None, link: PlayerLink | None = None) -> Access:
    link = link if link and link.player.club_id == club.pk else None
    if user and user.is_superuser:
        return Access(club, user, Role.OWNER, link)
    membership = get_or_none(club.memberships.all(), user=user) if user else None
    return Access(club, user, Role(membership.role) if membership else None, link)


def admit(
    slug: str, user: User | None, role: Role | None = None, link: PlayerLink | None = None
) -> Access:
    """Returns the visitor's access to the club in a URL, or refuses if it is not enough."""
    club: Club | None = link.player.club if link else None  # which was read with the link
    if not (club and club.slug == slug):
        club = get_or_none(Club.objects.all(), slug=slug)
    if club is None:
        raise Http404
    access = access_to(club, user, link)
    access.require(role)
    return access
