from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player
from salad_league.clubs.services import audit
from salad_league.clubs.services.clubs import renew_club
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict
from salad_league.core.text import tidy
from salad_league.core.validation import assign, validate


@transaction.atomic
def add_player(club: Club, name: str, *, nickname: str = "", by: User | None) -> Player:
    player = Player(club=club, name=tidy(name), nickname=tidy(nickname))
    validate(player)
    player.save()
    audit.record(club, by, "player.added", player)
    return player


def known_or_new(club: Club, who: Player | str, *, nickname: str = "", by: User | None) -> Player:
    return who if isinstance(who, Player) else add_player(club, who, nickname=nickname, by=by)


@transaction.atomic
def update_player(player: Player, *, by: User | None, **changes: str) -> Player:
    lock(player.club)
    require_named([lock(player)])
    if changed := assign(player, changes, ("name", "nickname")):
        player.save(update_fields=changed)
        renew_club(player.club)
        audit.record(player.club, by, "player.changed", player, fields=changed)
    return player


@transaction.atomic
def own_player(club: Club, user: User) -> Player:
    """Returns or adds the user's player. A like name proves nothing, so it is never matched."""
    player = lock(club).players.filter(user=user).first()
    if player is None:
        if not user.name:
            raise Conflict("no_name", _("Give your name on your account page first."))
        player = add_player(club, user.name, by=user)
        link_account(player, user)
    return player


@transaction.atomic
def link_account(player: Player, user: User, *, by: User | None = None) -> None:
    """Links a player to an account that has no other in the club. A second player needs a merge."""
    if lock(player).user_id != user.pk:
        require_unclaimed(player)
    if other := user.players.filter(club=player.club).exclude(pk=player.pk).first():
        raise Conflict("has_player", _("This account already plays as %(own)s.") % {"own": other})
    player.user = user
    player.save(update_fields=["user"])
    audit.record(player.club, by or user, "player.linked", player, user=user.public_id)


def require_unclaimed(player: Player) -> None:
    require_named([player])
    if player.user_id:
        message = _("%(name)s already has an account.") % {"name": player}
        raise Conflict("player_claimed", message, field="player")


def require_present(players: Sequence[Player]) -> None:
    """Refuses players who have gone since they were read. Call it under a lock that merges take."""
    stored = Player.objects.filter(pk__in=[player.pk for player in players])
    present = set(stored.values_list("pk", flat=True))
    for player in players:
        if player.pk not in present:
            message = _("%(name)s has just been merged or deleted. Choose the player again.")
            raise Conflict("deleted", message % {"name": player})


def require_named(players: Sequence[Player]) -> None:
    if any(player.anonymised_at for player in players):
        raise Conflict("anonymised", _("This player has been anonymised, and stays so."))
