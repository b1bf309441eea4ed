"""Sets handicaps, and freezes them on a night's entries."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from games.models import OtherGame
from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Player
from salad_league.clubs.services import audit, players
from salad_league.core.db.locking import lock
from salad_league.core.errors import Invalid
from salad_league.core.validation import validate
from tournaments.handicaps.queries import borrows_handicaps, handicap_rows, handicaps_in
from tournaments.models import Handicap, Tournament


@transaction.atomic
def set_handicaps(
    club: Club, game: OtherGame | None, points: Mapping[Player, int], *, by: User | None
) -> None:
    """Sets handicaps for the nights that have not begun. 0 is the same as none."""
    lock(club)  # which merging and anonymising take
    players.require_present(list(points))
    if game and game.club_id != club.pk:
        raise Invalid("unknown_game", _("That game is from another club."), field="other_game")
    before = dict(handicaps_in(club, game).values_list("player", "points"))
    changed = {player: own for player, own in points.items() if own != before.get(player.pk, 0)}
    rows = [Handicap(player=p, other_game=game, points=own) for p, own in changed.items() if own]
    players.require_named([row.player for row in rows])
    for row in rows:
        validate(row)
    handicaps_in(club, game).filter(player__in=list(changed)).delete()
    Handicap.objects.bulk_create(rows)
    details = [(p, {"points": own, "game": game and game.public_id}) for p, own in changed.items()]
    audit.record_all(club, by, "handicap.set", details)


def accept_proposals(club: Club, game: OtherGame | None, *, by: User | None) -> None:
    """Sets every handicap that is proposed. Those with too few games keep their own."""
    rows = handicap_rows(club, game)
    proposed = {row.player: row.proposed for row in rows if row.proposed is not None}
    set_handicaps(club, game, proposed, by=by)


def freeze_handicaps(night: Tournament) -> None:
    """Copies today's handicap to each entry that has none yet. The caller holds the night's lock.

    So the first round freezes all who have entered, and a later entrant is frozen when seated.
    """
    if night.handicapped:
        game = None if borrows_handicaps(night.club, night.other_game) else night.other_game
        own = handicaps_in(night.club, game).filter(player=OuterRef("player"))
        points = Coalesce(Subquery(own.values("points")), 0)
        night.entries.filter(handicap=None).update(handicap=points)


def thaw_handicaps(night: Tournament) -> None:
    night.entries.exclude(handicap=None).update(handicap=None)
