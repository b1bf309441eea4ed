"""Tells entrants that a night has moved, changed its venue, been cancelled or been reinstated.

A notice waits in the outbox for a few minutes. A further change in that time replaces it with one
that gives the net change, or with none if the night is back as it was.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from salad_league.clubs.mail_models import Letter
from salad_league.clubs.services import outbox
from tournaments.models import Entry, Tournament
from tournaments.queries.reach import entrants
from tournaments.services import letters

DELAY = timedelta(minutes=3)
USEFUL_AFTER_THE_START = timedelta(hours=6)


@dataclass(frozen=True)
class Details:
    """What an entrant must know in order to come."""

    starts_at: datetime
    venue: str
    cancelled: bool

    @classmethod
    def of(cls, night: Tournament) -> "Details":
        to_the_minute = night.starts_at.replace(second=0, microsecond=0)
        return cls(to_the_minute, night.venue, night.status == Tournament.Status.CANCELLED)

    def differs_from(self, other: "Details") -> bool:
        return self != other and not (self.cancelled and other.cancelled)


def tell_of_change(night: Tournament, before: Details, *, deleted: bool = False) -> None:
    """Queues the notices. The caller holds the night's lock, and has saved the change."""
    now, after = timezone.now(), Details.of(night)
    if after == before:
        return
    letters.recall(night)
    if not (after.differs_from(before) and _is_news(night, before)):
        return
    changes = [*_withdraw_notices(night), _change(night, before)]
    night.recent_changes = changes
    night.save(update_fields=["recent_changes"])
    if not settings.MAIL_CONFIGURED:
        return

    def known_to(entry: Entry) -> Details:
        """Whoever entered between two changes has not heard of the night as it was before both."""
        since = (change for change in changes if entry.position <= change["last_position"])
        change = next(since, changes[-1])
        start = datetime.fromisoformat(change["starts_at"])
        return Details(start, change["venue"], change["cancelled"])

    def draft(entry: Entry, address: str) -> outbox.Draft:
        was = known_to(entry)
        subject = letters.subject_for(night, _headline(was, after))
        body = letters.write(letters.CHANGED, entry, was=was, now=after, deleted=deleted)
        topic = letters.topic_of(entry, night.version)
        return outbox.Draft(entry.player, address, topic, subject, body)

    readers = [each for each in entrants(night) if after.differs_from(known_to(each.entry))]
    starts = (before.starts_at, after.starts_at)
    is_urgent = any(abs(start - now) <= 5 * DELAY for start in starts)
    outbox.post(
        night.club,
        letters.CHANGED,
        letters.drafts_for(readers, draft),
        due_at=now if is_urgent else now + DELAY,
        expires_at=max(now, *starts) + USEFUL_AFTER_THE_START,
    )


def _is_news(night: Tournament, before: Details) -> bool:
    """Says whether anyone may yet set out. Putting a past night's record right tells nobody."""
    if night.status in (Tournament.Status.RUNNING, Tournament.Status.FINISHED):
        return night.status == Tournament.Status.RUNNING and timezone.now() < night.starts_at
    return not night.date_has_passed or timezone.now() < before.starts_at


def _withdraw_notices(night: Tournament) -> list[dict[str, Any]]:
    """Drops the unsent notices, and gives the changes that nobody has been told of yet."""
    now, changes = timezone.now(), night.recent_changes
    notices = Letter.objects.filter(kind=letters.CHANGED, topic__startswith=f"{night.public_id}:")
    # A worker counts an attempt as it takes a letter, so one that is being sent is not deleted.
    notices.filter(status=Letter.Status.WAITING, attempts=0).delete()
    notices.filter(status=Letter.Status.WAITING).update(expires_at=now)
    if not changes:
        return []
    latest = datetime.fromisoformat(changes[-1]["at"])
    some_have_gone = notices.filter(created_at__gte=latest, attempts__gt=0).exists()
    return [] if some_have_gone or latest + DELAY <= now else list(changes)


def _change(night: Tournament, before: Details) -> dict[str, Any]:
    return {
        "at": timezone.now().isoformat(),
        "last_position": night.entries.aggregate(last=Max("position", default=0))["last"],
        "starts_at": before.starts_at.isoformat(),
        "venue": before.venue,
        "cancelled": before.cancelled,
    }


def _headline(was: Details, now: Details) -> str:
    if now.cancelled:
        return _("Cancelled")
    if was.cancelled:
        return _("On again")
    return _("New date or time") if was.starts_at != now.starts_at else _("New venue")
