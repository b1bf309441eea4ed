"""Deletes an account. Its players' games belong to their clubs, and stay."""

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from games.models import OnlineGame, SeatKey
from salad_league.accounts.models import KeptAnswer, User
from salad_league.clubs.mail.models import CalendarLink, Letter
from salad_league.clubs.models import Club, Membership, Role
from salad_league.clubs.services import audit, members
from salad_league.core.errors import Conflict, Refusal
from tournaments.models import Claim, Merge
from tournaments.privacy.queries import keys_of_account, seats_of_account
from tournaments.privacy.services import scrubbing
from tournaments.privacy.services.anonymising import anonymise_player, erase_from_journals


def deletion_obstacle(user: User) -> Refusal | None:
    owners = Membership.objects.filter(role=Role.OWNER)
    alone = Club.objects.filter(pk__in=owners.filter(user=user).values("club")).exclude(
        pk__in=owners.exclude(user=user).values("club")
    )
    if names := ", ".join(alone.order_by("name").values_list("name", flat=True)):
        message = _(
            "You are the only owner of %(clubs)s. Make someone else an owner there first, "
            "under “Members and roles”."
        )
        return Conflict("last_owner", message % {"clubs": names})
    if user.is_superuser and not _operators().exclude(pk=user.pk).exists():
        message = _("You are this site's only operator. Make someone else one first, in the admin.")
        return Conflict("last_operator", message)
    return None


@transaction.atomic
def delete_account(user: User, *, anonymise: bool) -> None:
    """Deletes an account. Without `anonymise`, each of its players keeps their name."""
    known_at = Q(pk__in=user.memberships.values("club")) | Q(pk__in=user.players.values("club"))
    clubs = Club.objects.filter(known_at | Q(pk__in=user.claims.values("club")))
    held = list(clubs.select_for_update(no_key=True).order_by("pk"))
    if user.is_superuser:  # two operators may be leaving at once
        list(_operators().select_for_update(no_key=True).order_by("pk"))
    if refusal := deletion_obstacle(user):
        raise refusal
    for player in user.players.order_by("club"):
        if anonymise:
            anonymise_player(player, by=None, self_service=True)
        else:
            audit.record(player.club, None, "player.unlinked", player)
    for membership in user.memberships.all():
        members.remove_member(membership, by=None)
    erase_from_journals(Merge.objects.filter(club__in=held), user)
    Letter.objects.filter(to__iexact=user.email, player__user=user).delete()
    # The answer to this very request is still open, and is stored after it.
    tokens = user.api_tokens.values("public_id")
    KeptAnswer.objects.filter(credential__in=tokens).exclude(status=None).delete()
    names = scrubbing.redactor([user.name, user.email])
    scrubbing.scrub_kept_answers([user.public_id, user.email], names)
    scrubbing.admin_log_of(User, [user.pk]).update(object_repr=names.blank)
    scrubbing.scrub_admin_log(names, CalendarLink, Claim, EmailAddress, Membership)
    _leave_online_games(user)
    user.delete()


def _leave_online_games(user: User) -> None:
    """Takes the name out of friends' games, which have no club and name seats as typed."""
    seats = seats_of_account(user).filter(game__club=None)
    OnlineGame.objects.filter(game__in=seats.values("game")).update(version=F("version") + 1)
    seats.update(name=_("Former player"))
    SeatKey.objects.filter(key__in=keys_of_account(user)).delete()


def _operators() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True)
