from collections.abc import Iterable, Sequence

from django.conf import settings
from django.db.models import Q, QuerySet
from django.db.models.functions import Lower
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Group, Invitation, Membership, Player, PlayerLink
from salad_league.core.db.rows import get_or_none
from salad_league.core.errors import Invalid
from salad_league.core.ids import digest
from salad_league.core.text import name_key


def clubs_of(user: User) -> QuerySet[Club]:
    """Returns the clubs that the user belongs to, or plays at and can still see."""
    joined = Q(pk__in=user.memberships.values("club"))
    plays_at = Q(pk__in=user.players.values("club"), is_public=True)
    return Club.objects.filter(joined | plays_at).order_by(Lower("name"), "pk")


def findable_clubs(user: User | None) -> QuerySet[Club]:
    """Lists the clubs that chose to be found, and the user's own. An operator finds them all."""
    clubs, listed = Club.objects.order_by(Lower("name"), "pk"), Q(is_public=True, is_listed=True)
    if user is None:
        return clubs.filter(listed)
    if user.is_superuser:
        return clubs
    return clubs.filter(listed | Q(pk__in=clubs_of(user).values("pk")))


def may_create_club(user: User) -> bool:
    return user.is_superuser or settings.WHO_CREATES_CLUBS == "anyone"


def members(club: Club) -> QuerySet[Membership]:
    return club.memberships.select_related("user").order_by(Lower("user__name"), "pk")


def players_to_admit(club: Club) -> QuerySet[Player]:
    """Returns the players with an account and no role, except those whom an owner has removed."""
    removed = club.audit_entries.filter(action="member.removed").values("subject")
    outside = club.players.exclude(user=None).exclude(user__memberships__club=club)
    return outside.exclude(user__public_id__in=removed).select_related("user")


def players_shut_out(club: Club) -> list[Player]:
    """Lists the players who could no longer see the club if it were for members only."""
    named = club.players.filter(anonymised_at=None, links=None)
    outside = named.exclude(user__in=club.memberships.values("user"))
    return by_name(outside.exclude(pk__in=players_to_admit(club).values("pk")))


def open_invitations(club: Club) -> QuerySet[Invitation]:
    invitations = club.invitations.filter(expires_at__gt=timezone.now())
    return invitations.select_related("player").order_by("pk")


def find_invitation(secret: str) -> Invitation | None:
    live = Invitation.objects.filter(digest=digest(secret), expires_at__gt=timezone.now())
    return live.select_related("club", "player").first()


def find_player_link(secret: str) -> PlayerLink | None:
    return link_by_digest(digest(secret))


def link_by_digest(key: str) -> PlayerLink | None:
    return get_or_none(PlayerLink.objects.select_related("player__club"), digest=key)


def by_name(players: Iterable[Player]) -> list[Player]:
    return sorted(players, key=lambda player: (name_key(str(player)), player.pk))


def players_named(club: Club, name: str) -> list[Player]:
    """Lists everyone whom this name might mean."""
    key = name_key(name)
    return by_name(p for p in club.players.all() if key in (name_key(p.name), name_key(str(p))))


def merged_into(club: Club, former_id: str) -> Player | None:
    """Returns the player into whom a duplicate with this id was merged, if any."""
    return club.players.filter(former_ids__public_id=former_id).first()


def players_by_id(club: Club, ids: Sequence[str], *, field: str = "player") -> list[Player]:
    """Returns the players in the order asked. Another club's player counts as unknown."""
    found = {player.public_id: player for player in club.players.filter(public_id__in=ids)}
    for public_id in ids:
        if public_id not in found and (kept := merged_into(club, public_id)):
            found[public_id] = kept
        if public_id not in found:
            message = _("This club has no player with the id “%(id)s”.") % {"id": public_id[:40]}
            raise Invalid("unknown_player", message, field=field)
    return [found[public_id] for public_id in ids]


def groups_with_players(club: Club) -> list[Group]:
    groups = club.groups.filter(members__isnull=False).distinct()
    return sorted(groups, key=lambda group: name_key(group.name))


def group_by_id(club: Club, public_id: str) -> Group:
    if (group := club.groups.filter(public_id=public_id).first()) is None:
        raise unknown_group(public_id)
    return group


def unknown_group(public_id: str, field: str = "group") -> Invalid:
    message = _("This club has no group with the id “%(id)s”.") % {"id": public_id[:40]}
    return Invalid("unknown_group", message, field=field)


def club_language(club: Club | None) -> translation.override:
    """Switches to the club's language, for words that are stored and then shown to everyone."""
    return translation.override(club.language if club else settings.LANGUAGE_CODE)
