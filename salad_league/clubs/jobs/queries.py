"""Reports what background work is waiting, and what keeps failing."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Model, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from salad_league.clubs.jobs.models import Setback
from salad_league.clubs.mail.models import Letter

PERSISTENT_AFTER = 3  # attempts
OVER_AFTER = timedelta(minutes=10)  # past its next attempt, with no new failure


class Backlog(NamedTuple):
    label: str
    rows: QuerySet[Any]
    query: str = ""  # that finds them in the admin


def subject_of(row: object) -> str:
    return f"{row._meta.label_lower}:{row.pk}" if isinstance(row, Model) else str(row)[:100]


def persistent() -> QuerySet[Setback]:
    recent = timezone.now() - OVER_AFTER
    return Setback.objects.filter(attempts__gte=PERSISTENT_AFTER, retry_at__gt=recent)


def keeps_failing(row: Model) -> bool:
    return persistent().filter(subject=subject_of(row)).exists()


def backlogs() -> list[Backlog]:
    return [
        Backlog(label, Letter.objects.filter(status=status), f"status__exact={status}")
        for label, status in [
            (_("Letters to send"), Letter.Status.WAITING),
            (_("Letters that could not be sent"), Letter.Status.FAILED),
        ]
    ]
