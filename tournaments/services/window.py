"""The dates between which online registration is open."""

from datetime import datetime

from django.utils import timezone

from salad_league.core.years import FIRST_YEAR, LAST_YEAR
from tournaments.models import Tournament

WINDOW = ("registration_opens_at", "registration_closes_at")


def window_for(tournament: Tournament, starts_at: datetime) -> dict[str, datetime | None]:
    """Its dates as they would be with another start: as long before it, by the club's clock."""
    zone = tournament.club.zone
    shift = starts_at.astimezone(zone) - tournament.starts_at.astimezone(zone)
    dates = {name: getattr(tournament, name) for name in WINDOW}
    return {name: when and when.astimezone(zone) + shift for name, when in dates.items()}


def with_window_moved(tournament: Tournament, changes: dict[str, object]) -> dict[str, object]:
    """A moved night takes its dates along, unless they change too. What has opened stays open."""
    starts_at, opens_at = changes.get("starts_at"), tournament.registration_opens_at
    kept = all(changes[name] == getattr(tournament, name) for name in WINDOW if name in changes)
    if not (kept and isinstance(starts_at, datetime) and FIRST_YEAR <= starts_at.year <= LAST_YEAR):
        return changes
    moved, now = window_for(tournament, starts_at), timezone.now()
    if opens_at and opens_at <= now:
        moved[WINDOW[0]] = min(opens_at, moved[WINDOW[0]] or opens_at)
    return changes | moved
