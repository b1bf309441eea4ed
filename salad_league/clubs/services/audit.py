from collections.abc import Iterable, Mapping
from functools import partial

from django.db import transaction

from salad_league.accounts.models import User
from salad_league.clubs.models import AuditEntry, Club
from salad_league.core.db.locking import RETIRED, deleted
from salad_league.core.ids import PublicModel


def record(
    club: Club, by: User | None, action: str, subject: PublicModel | None = None, **data: object
) -> None:
    """Adds an audit entry. Call it inside the change's transaction, with ids and never names."""
    AuditEntry.objects.create(
        club=club,
        actor=by,
        action=action,
        subject=subject.public_id if subject else club.slug,
        data=data,
    )
    transaction.on_commit(partial(_refuse_if_replaced, club))


def record_all(
    club: Club,
    by: User | None,
    action: str,
    rows: Iterable[tuple[PublicModel, Mapping[str, object]]],
) -> None:
    """Adds any number of audit entries in one query, each from its subject and its data."""
    AuditEntry.objects.bulk_create(
        AuditEntry(club=club, actor=by, action=action, subject=subject.public_id, data=data)
        for subject, data in rows
    )
    transaction.on_commit(partial(_refuse_if_replaced, club))


def record_each(club: Club, by: User | None, action: str, subjects: Iterable[PublicModel]) -> None:
    record_all(club, by, action, ((subject, {}) for subject in subjects))


def _refuse_if_replaced(club: Club) -> None:
    """Refuses a change that waited while its club was replaced, since it goes with the old one."""
    if Club._base_manager.filter(pk=club.pk, slug__endswith=RETIRED).exists():
        raise deleted()
