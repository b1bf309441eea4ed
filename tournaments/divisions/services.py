"""Moves players between divisions, once their season is closed."""

from collections import defaultdict
from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.models import Player
from salad_league.clubs.services import audit
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Invalid
from tournaments.divisions.queries import moves_of
from tournaments.groups import services as groups
from tournaments.groups.queries import Lineup
from tournaments.models import Season


@transaction.atomic
def make_moves(season: Season, chosen: Collection[Player] | None, *, by: User | None) -> None:
    """Moves the `chosen` of those proposed or, with None, all who are not level with another.

    It changes the groups themselves, so the next season has them. Doing it twice does no more.
    """
    club = lock(season.club)
    if not lock(season).is_closed:
        raise Conflict("season_open", _("This season is not closed."))
    proposed = {move.player: move for move in moves_of(season)}
    if chosen is None:
        chosen = [player for player, move in proposed.items() if not move.is_level]
    going: dict[tuple[Lineup, Lineup], list[Player]] = defaultdict(list)
    for player in chosen:
        if player not in proposed:
            message = _("%(name)s is not in line to go up or down.") % {"name": player}
            raise Invalid("not_proposed", message, field="players")
        if not (move := proposed[player]).is_made:
            going[move.source, move.target].append(player)
    today = {group.public_id: group for group in club.groups.all()}
    for (source, target), players in going.items():
        if gone := [each for each in (source, target) if each.public_id not in today]:
            raise Conflict("deleted", _("%(group)s has been deleted.") % {"group": gone[0]})
        groups.remove_players(today[source.public_id], players, by=by)
        groups.add_players(today[target.public_id], players, by=by)
    if going:
        audit.record(club, by, "season.divisions_changed", season)
