"""Adds and removes the awards that an organiser thinks of."""

from django.db import transaction
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.models import Player
from salad_league.clubs.services import audit
from salad_league.clubs.services.players import require_present
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict, Invalid
from salad_league.core.validation import assign
from tournaments.models import Award, Season

MAX_AWARDS = 100


@transaction.atomic
def add_award(season: Season, title: str, player: Player, *, by: User | None) -> Award:
    """Adds an award to a closed season. Adding the same one again changes nothing."""
    club = lock(season.club)  # a merge holds the same lock
    require_present([player])
    if player.club_id != club.pk:
        raise Invalid("unknown_player", _("A player is from another club."), field="player")
    if not lock(season).is_closed:
        raise Conflict("season_open", _("This season is not closed."))
    award = Award(season=season, player=player)
    assign(award, {"title": title}, ["title"])
    if same := season.awards.filter(title=award.title, player=player).first():
        return same
    if season.awards.count() >= MAX_AWARDS:
        message = _("A season can have %(most)d awards added.") % {"most": MAX_AWARDS}
        raise Conflict("too_many_awards", message)
    award.save()
    audit.record(club, by, "award.added", season, award=award.public_id)
    return award


@transaction.atomic
def remove_award(award: Award, *, by: User | None) -> None:
    season = lock(award).season
    audit.record(season.club, by, "award.removed", season, award=award.public_id)
    award.delete()
