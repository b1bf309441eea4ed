"""Records failed work and spaces out its attempts. `settings.FAILURE_LOG` names this module."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from salad_league.accounts.models import User
from salad_league.clubs.jobs.models import Setback
from salad_league.clubs.jobs.queries import persistent, subject_of
from salad_league.core.text import tidy
from salad_league.core.web.logs import scrub

MAX_WAIT = 300  # seconds
RETENTION = timedelta(days=1)


def due(job: str, rows: Collection[object]) -> list[tuple[object, bool]]:
    """Lists the rows of a job that may be tried now, each with whether it has failed before."""
    setbacks = Setback.objects.filter(job=job)
    retries, now = dict(setbacks.values_list("subject", "retry_at")), timezone.now()
    subjects = [subject_of(row) for row in rows]
    if gone := retries.keys() - set(subjects):
        setbacks.filter(subject__in=gone).delete()
    return [
        (row, subject in retries)
        for row, subject in zip(rows, subjects, strict=True)
        if retries.get(subject, now) <= now
    ]


@transaction.atomic
def record(job: str, row: object, failure: Exception, wait: float | None = None) -> None:
    """Records a failure. With no `wait`, the first retry is at once and later waits double."""
    setback = Setback.objects.get_or_create(job=job, subject=subject_of(row))[0]
    if wait is None:
        wait = min(2 ** min(setback.attempts, 16), MAX_WAIT) if setback.attempts else 0
    error = tidy(scrub(f"{type(failure).__name__}: {failure}"))
    Setback.objects.filter(pk=setback.pk).update(
        attempts=F("attempts") + 1,
        error=error.encode(errors="replace").decode().replace("\0", "")[:300],
        retry_at=timezone.now() + timedelta(seconds=wait),
    )


def clear(job: str, row: object) -> None:
    # Looking first spares SQLite a turn at its one lock.
    if (setback := Setback.objects.filter(job=job, subject=subject_of(row))).exists():
        setback.delete()


def any_persistent() -> bool:
    return persistent().exists()


def retry_now(setback: Setback, *, by: User | None) -> None:
    Setback.objects.filter(pk=setback.pk).update(retry_at=timezone.now())


def forget_old_setbacks() -> None:
    """Deletes old failures, such as those of a deleted row or of a job that no longer runs."""
    Setback.objects.filter(retry_at__lt=timezone.now() - RETENTION).delete()
