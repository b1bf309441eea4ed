"""Tells entrants that a night has moved, changed its venue, been cancelled or been reinstated.

A notice waits in the outbox for a few minutes. A further change before it has gone replaces it
with one that gives the net change, or with none if the night is back as its reader knows it. For
that, its topic ends with the version of the first change that it tells of, and the night's
`recent_changes` holds the details from before that change.
"""

from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from salad_league.clubs.mail.models import Letter
from salad_league.clubs.mail.services import outbox
from tournaments.models import Tournament
from tournaments.notifications.queries import entrants
from tournaments.notifications.services import letters

DELAY = timedelta(minutes=3)
URGENT_WITHIN = timedelta(minutes=15)
USEFUL_AFTER_THE_START = timedelta(hours=6)


@dataclass(frozen=True)
class Details:
    """Holds what an entrant must know in order to come."""

    starts_at: datetime
    venue: str
    cancelled: bool

    @classmethod
    def of(cls, night: Tournament) -> "Details":
        to_the_minute = night.starts_at.replace(second=0, microsecond=0)
        return cls(to_the_minute, night.venue, night.status == Tournament.Status.CANCELLED)

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Details":
        return cls(
            datetime.fromisoformat(stored["starts_at"]), stored["venue"], stored["cancelled"]
        )

    def as_json(self) -> dict[str, Any]:
        return asdict(self) | {"starts_at": self.starts_at.isoformat()}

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
    untold = _withdraw_notices(night, after)
    changes = {
        each["version"]: each for each in night.recent_changes if each["version"] in untold.values()
    }
    changes[night.version] = before.as_json() | {"version": night.version, "at": now.isoformat()}
    night.recent_changes = list(changes.values())
    night.save(update_fields=["recent_changes"])

    drafts = []
    for reader in entrants(night) if settings.MAIL_CONFIGURED else ():
        entry = reader.entry
        for address in reader.addresses:
            since = untold.get((entry.player_id, address), night.version)
            if after.differs_from(was := Details.from_json(changes[since])):
                with translation.override(reader.language):
                    subject = letters.subject_for(night, _headline(was, after))
                    body = letters.write(
                        letters.CHANGED, entry, was=was, now=after, deleted=deleted
                    )
                    topic = letters.topic_of(entry, f"{night.version}:{since}")
                    drafts.append(outbox.Draft(entry.player, address, topic, subject, body))
    starts = (before.starts_at, after.starts_at)
    is_urgent = any(abs(start - now) <= URGENT_WITHIN for start in starts)
    outbox.post(
        night.club,
        letters.CHANGED,
        drafts,
        due_at=now if is_urgent else now + DELAY,
        expires_at=max(now, *starts) + USEFUL_AFTER_THE_START,
    )


def _is_news(night: Tournament, before: Details) -> bool:
    """Says whether anyone may yet set out. Putting a past night's record right tells nobody."""
    if night.status in (Tournament.Status.RUNNING, Tournament.Status.FINISHED):
        return night.status == Tournament.Status.RUNNING and timezone.now() < night.starts_at
    return not night.date_has_passed or timezone.now() < before.starts_at


def _withdraw_notices(night: Tournament, after: Details) -> dict[tuple[int | None, str], int]:
    """Drops the unsent notices. Gives the first change that each player and address has missed."""
    now, untold = timezone.now(), {}
    earlier = {each["version"]: Details.from_json(each) for each in night.recent_changes}
    unsent = Letter.objects.filter(
        kind=letters.CHANGED,
        topic__startswith=f"{night.public_id}:",
        status=Letter.Status.WAITING,
        expires_at__gt=now,
    )
    for letter in unsent.select_for_update().order_by("pk"):
        since = int(letter.topic.rpartition(":")[2])
        # One that a worker has taken may yet arrive, so its reader must hear of a change back too.
        if since in earlier and (not letter.attempts or after.differs_from(earlier[since])):
            untold[letter.player_id, letter.to] = since
    unsent.filter(attempts=0).delete()
    unsent.update(expires_at=now)
    return untold


def _headline(was: Details, now: Details) -> str:
    if now.cancelled:
        return _("Cancelled")
    if was.cancelled:
        return _("On again")
    return _("New date or time") if was.starts_at != now.starts_at else _("New venue")
