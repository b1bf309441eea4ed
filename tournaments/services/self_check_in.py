"""Players check themselves in, with a code that is on show at the door."""

import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.services import audit
from salad_league.core.errors import Conflict
from tournaments.models import Entry, Tournament
from tournaments.services import entries
from tournaments.services.guards import lock_unfinished, save_new_version


@transaction.atomic
def allow_self_check_in(tournament: Tournament, allowed: bool, *, by: User | None) -> Tournament:
    """Switching it off and on again makes a new code."""
    if bool(lock_unfinished(tournament).door_code) != allowed:
        tournament.door_code = secrets.token_hex(10) if allowed else ""
        save_new_version(tournament)
        audit.record(tournament.club, by, "tournament.self_check_in", tournament, allowed=allowed)
    return tournament


@transaction.atomic
def check_self_in(entry: Entry, code: str, *, by: User | None) -> Entry:
    """Only for those who hold a place. Walk-ins and the waiting list see the desk."""
    if not code or lock_unfinished(entry.tournament).door_code != code:
        raise Conflict("self_check_in_closed", _("Self check-in is closed. Please see the desk."))
    entry.refresh_from_db(fields=["status"])
    if entry.status not in Entry.HOLDING_A_PLACE:
        message = _("%(name)s has no place yet. Please see the desk.") % {"name": entry}
        raise Conflict("no_place", message)
    return entries.check_in(entry, by=by)
