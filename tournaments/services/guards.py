"""What every change to a tournament begins or ends with."""

from django.utils.translation import gettext as _

from salad_league.core.errors import Conflict
from salad_league.core.locking import lock
from tournaments.models import Tournament


def lock_unfinished(tournament: Tournament) -> Tournament:
    if lock(tournament).status == Tournament.Status.FINISHED:
        raise Conflict("finished", _("This tournament is finished. An organiser can reopen it."))
    if tournament.status == Tournament.Status.CANCELLED:
        raise Conflict("cancelled", _("This night is cancelled. An organiser can reinstate it."))
    return tournament


def save_new_version(tournament: Tournament) -> None:
    """Save a locked tournament. Cached standings and open pages notice the new version."""
    tournament.version += 1
    tournament.save()
