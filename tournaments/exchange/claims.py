"""How an account comes by a player: an organiser approves a claim, or has sent a link.

A like name or address never does it.
"""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.models import Seat
from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Invitation, Membership, Player
from salad_league.clubs.services import audit, members, players
from salad_league.core.errors import Conflict, Refusal
from salad_league.core.locking import lock
from salad_league.core.text import tidy
from salad_league.core.validation import validate
from tournaments.exchange.merge_checks import merge_obstacle
from tournaments.exchange.merging import merge_players
from tournaments.models import Claim, Entry

MOST_WAITING = 5  # from one account in one club: a few spellings, and no flood


def claimable(club: Club) -> QuerySet[Player]:
    """Only names that results and entry lists already show to whoever sees the club."""
    seated = Q(pk__in=Seat.objects.filter(game__club=club).values("player"))
    entered = Q(pk__in=Entry.objects.filter(tournament__club=club).values("player"))
    return club.players.filter(seated | entered, user=None, anonymised_at=None)


def claims_of(club: Club) -> QuerySet[Claim]:
    return club.claims.select_related("player", "user").order_by("-pk")


def own_player_in(club: Club, user: User) -> Player | None:
    return club.players.filter(user=user).first()


def grant_obstacle(player: Player, user: User) -> Refusal | None:
    """Why the user cannot have this player, if the one that they have now is the reason."""
    own = own_player_in(player.club, user)
    if own is None or player.user_id or not (obstacle := merge_obstacle(player, own)):
        return None
    message = _("This account already plays as %(own)s, who cannot be merged with %(player)s.")
    names = {"own": own, "player": player}
    return Conflict(obstacle.code, f"{message % names} {obstacle.message}")


@transaction.atomic
def grant_player(player: Player, user: User, *, by: User | None) -> Player:
    """A player whom the account had before is merged into this one."""
    club = lock(player.club)
    players.require_present([player])
    player.refresh_from_db(fields=["user", "anonymised_at"])
    if player.user_id != user.pk:
        players.require_unclaimed(player)
        if refusal := grant_obstacle(player, user):
            raise refusal
        if own := own_player_in(club, user):
            merge_players(player, own, by=by)
        players.link_account(player, user, by=by)
    player.claims.waiting().filter(user=user).update(status=Claim.Status.APPROVED)
    player.claims.waiting().update(status=Claim.Status.DECLINED)
    return player


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> Membership:
    """If its player cannot be granted, nothing is, and the invitation is not spent."""
    lock(invitation.club)
    # Read again: a merge may have pointed it at another player.
    current = Invitation.objects.filter(pk=invitation.pk).first() or invitation
    membership = members.accept_role(current, user)
    if current.player:
        grant_player(current.player, user, by=user)
    return membership


@transaction.atomic
def ask_for_player(player: Player, user: User, *, note: str = "") -> Claim:
    """Asking again gives the claim that is already waiting."""
    club = lock(player.club)
    players.require_unclaimed(lock(player))
    if refusal := grant_obstacle(player, user):
        raise refusal
    waiting = club.claims.waiting().filter(user=user)
    if earlier := waiting.filter(player=player).first():
        return earlier
    if waiting.count() >= MOST_WAITING:
        message = _("You have %(most)d claims waiting. Withdraw one, or wait for an organiser.")
        raise Conflict("too_many_claims", message % {"most": MOST_WAITING})
    claim = Claim(club=club, player=player, user=user, note=tidy(note))
    validate(claim)
    claim.save()
    audit.record(club, user, "claim.made", player)
    return claim


@transaction.atomic
def approve_claim(claim: Claim, *, by: User | None) -> Claim:
    _lock_waiting(claim)
    grant_player(claim.player, claim.user, by=by)
    if not claim.club.is_public:  # or they could not see the games that they were given
        claim.club.memberships.get_or_create(user=claim.user)
    return _decide(claim, Claim.Status.APPROVED, by)


@transaction.atomic
def decline_claim(claim: Claim, *, by: User | None) -> Claim:
    return _decide(_lock_waiting(claim), Claim.Status.DECLINED, by)


@transaction.atomic
def withdraw_claim(claim: Claim, *, by: User | None) -> None:
    audit.record(claim.club, by, "claim.withdrawn", _lock_waiting(claim).player)
    claim.delete()


def _lock_waiting(claim: Claim) -> Claim:
    lock(claim.club)
    if lock(claim).status != Claim.Status.WAITING:
        raise Conflict("claim_decided", _("This claim has already been decided."))
    return claim


def _decide(claim: Claim, status: Claim.Status, by: User | None) -> Claim:
    claim.status = status
    claim.save(update_fields=["status"])
    audit.record(claim.club, by, f"claim.{status}", claim.player, user=claim.user.public_id)
    return claim
