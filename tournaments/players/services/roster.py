from django.db import transaction
from django.db.models import ProtectedError
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.models import Player
from salad_league.clubs.services import audit
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict
from tournaments.common.services import save_new_version
from tournaments.entries.services.entries import fill_places


@transaction.atomic
def delete_player(player: Player, *, by: User | None) -> None:
    """Deletes a player who was added by mistake, with their entries."""
    refusal = Conflict("has_games", _("A player who has been seated cannot be deleted."))
    club = lock(player.club)
    for entry in player.entries.order_by("tournament"):
        tournament = lock(entry.tournament)
        if entry.places.exists():
            raise refusal
        entry.delete()
        save_new_version(tournament)
        if not tournament.is_over:
            fill_places(tournament)
    if player.ledger.exists():  # asked last, under the locks of the nights that could take a fee
        message = _("Money is recorded for this player. Merge or anonymise them instead.")
        raise Conflict("has_money", message)
    audit.record(club, by, "player.deleted", player)
    try:
        player.delete()
    except ProtectedError:
        raise refusal from None
