"""Ties an account to a player, when an organiser approves a claim or has sent a link.

A like name or address never does it.
"""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.models import Seat
from salad_league.accounts.models import User
from salad_league.clubs.access import Access
from salad_league.clubs.mail.models import Contact, Letter
from salad_league.clubs.models import Club, Invitation, Membership, Player
from salad_league.clubs.services import audit, members, players
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Refusal
from salad_league.core.text import tidy
from salad_league.core.validation import validate
from tournaments.common.queries.entries import visible_entries
from tournaments.models import Claim, Entry
from tournaments.players.queries import merge_obstacle, undo_obstacle
from tournaments.players.services.merging import merge_players, undo_merge

MAX_WAITING = 5  # from one account in one club: a few spellings, and no flood


def claimable(access: Access) -> QuerySet[Player]:
    """Returns the players on offer: only those whom results and entry lists already show them."""
    club = access.club
    seated = Q(pk__in=Seat.objects.filter(game__club=club).values("player"))
    entered = Q(
        pk__in=visible_entries(access, Entry.objects.filter(tournament__club=club)).values("player")
    )
    return club.players.filter(seated | entered, user=None, anonymised_at=None)


def claims_of(club: Club) -> QuerySet[Claim]:
    return club.claims.select_related("player", "user").order_by("-pk")


def own_player_in(club: Club, user: User) -> Player | None:
    return club.players.filter(user=user).first()


def grant_obstacle(player: Player, user: User) -> Refusal | None:
    """Says why the user cannot have this player, if the one that they have now is the reason."""
    own = own_player_in(player.club, user)
    if own is None or player.user_id or not (obstacle := merge_obstacle(player, own)):
        return None
    message = _("This account already plays as %(own)s, who cannot be merged with %(player)s.")
    names = {"own": own, "player": player}
    return Conflict(obstacle.code, f"{message % names} {obstacle.message}")


@transaction.atomic
def grant_player(player: Player, user: User, *, by: User | None) -> Player:
    """Ties the player to the account. A player whom it had before is merged into this one."""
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
def untie_account(player: Player, *, by: User | None) -> Player | None:
    """Takes a player from their account. Gives the player whom the account gets back, if any."""
    club = lock(player.club)
    players.require_present([player])
    player.refresh_from_db(fields=["user"])
    if (user := player.user) is None:
        return None
    parted = None
    merges = player.merges.filter(undone_at=None).order_by("-pk")
    if merge := next(
        (m for m in merges if m.journal.get("player", {}).get("user_id") == str(user.pk)), None
    ):
        if refusal := undo_obstacle(merge):  # or the account's own games would stay behind
            raise refusal
        parted = undo_merge(merge, by=by)
    lock(player).user = None
    player.save(update_fields=["user"])
    player.claims.filter(user=user, status=Claim.Status.APPROVED).update(
        status=Claim.Status.DECLINED
    )
    player.letters.filter(to=user.email, status=Letter.Status.WAITING).delete()
    audit.record(club, by, "player.unlinked", player, user=user.public_id)
    return parted


@transaction.atomic
def take_back_approval(claim: Claim, *, by: User | None) -> None:
    lock(claim.club)
    if lock(claim).player.user_id != claim.user_id:
        raise Conflict("not_tied", _("That account is not tied to this player."))
    untie_account(claim.player, by=by)


@transaction.atomic
def keep_guest_entry(entry: Entry, user: User, digests: Collection[str]) -> Player | None:
    """Makes a guest's entry the account's, for whoever holds the secrets with these `digests`.

    Anyone can register any name, so this works at once only for a player whom those entries alone
    have brought to the club. Any other needs an organiser: a claim is made, and None is given.
    """
    club = lock(entry.tournament.club)
    players.require_present([entry.player])
    player = club.players.get(pk=entry.player_id)
    if player.user_id == user.pk:
        return player
    players.require_unclaimed(player)
    if not _is_only_a_guest(player, digests):
        ask_for_player(player, user)
        return None
    if own := own_player_in(club, user):
        merge_players(own, player, by=user)
        return own
    return grant_player(player, user, by=user)


def _is_only_a_guest(player: Player, digests: Collection[str]) -> bool:
    added = player.club.audit_entries.filter(action="player.added", subject=player.public_id)
    known_otherwise = (
        player.entries.exclude(digest__in=digests),
        player.seats,
        player.links,
        player.former_ids,
        Contact.objects.filter(player=player),
    )
    return added.filter(actor=None).exists() and not any(rows.exists() for rows in known_otherwise)


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> Membership:
    """Accepts an invitation. If its player cannot be granted, nothing is, and it is not spent."""
    lock(invitation.club)
    # Read again: a merge may have pointed it at another player.
    current = Invitation.objects.filter(pk=invitation.pk).first() or invitation
    membership = members.accept_role(current, user)
    if current.player:
        grant_player(current.player, user, by=user)
    return membership


@transaction.atomic
def ask_for_player(player: Player, user: User, *, note: str = "") -> Claim:
    """Makes a claim to be this player. Asking again gives the claim that is already waiting."""
    club = lock(player.club)
    players.require_unclaimed(lock(player))
    if refusal := grant_obstacle(player, user):
        raise refusal
    waiting = club.claims.waiting().filter(user=user)
    if earlier := waiting.filter(player=player).first():
        return earlier
    if waiting.count() >= MAX_WAITING:
        message = _("You have %(most)d claims waiting. Withdraw one, or wait for an organiser.")
        raise Conflict("too_many_claims", message % {"most": MAX_WAITING})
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
