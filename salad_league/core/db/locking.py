from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import OperationalError, connection, models, transaction
from django.utils.translation import gettext as _

from salad_league.core.errors import Conflict

M = TypeVar("M", bound=models.Model)
# Ends the public id or short name of a row that only waits to be deleted, and so counts as gone.
RETIRED = "~"
_LOCK_NOT_AVAILABLE = "55P03"


class Busy(Exception):
    """Reports that someone else held a row for too long. Nothing was written."""


def lock(row: M) -> M:
    """Locks this row until the transaction ends, and refreshes it in place.

    Take locks in the order club, tournament, game, ladder. SQLite needs none: there a
    transaction holds the whole database.
    """
    try:
        row.refresh_from_db(from_queryset=type(row)._base_manager.select_for_update(no_key=True))
    except ObjectDoesNotExist:
        raise deleted() from None
    if _is_retired(row):
        raise deleted()
    return row


def lock_all(rows: Sequence[M]) -> list[M]:
    """Locks rows of one model in one query. They are taken, and returned, in order of key."""
    if not rows:
        return []
    held = type(rows[0])._base_manager.select_for_update(no_key=True).order_by("pk")
    fresh = {each.pk: each for each in held.filter(pk__in=[row.pk for row in rows])}
    for row in rows:
        if row.pk not in fresh or _is_retired(fresh[row.pk]):
            raise deleted()
        row.__dict__ = vars(fresh[row.pk])  # which also forgets what was fetched along with it
    return sorted(rows, key=lambda row: row.pk)


def _is_retired(row: models.Model) -> bool:
    return str(vars(row).get("public_id") or vars(row).get("slug")).endswith(RETIRED)


def deleted() -> Conflict:
    return Conflict("deleted", _("Someone has just deleted that."))


@contextmanager
def impatient_transaction(wait: timedelta) -> Iterator[None]:
    """Opens a transaction that, on PostgreSQL, raises `Busy` after this wait for any one lock."""
    try:
        with transaction.atomic():
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    limit = f"{wait // timedelta(milliseconds=1)}ms"
                    cursor.execute("SELECT set_config('lock_timeout', %s, true)", [limit])
            yield
    except OperationalError as failure:
        if getattr(failure.__cause__, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
            raise Busy from failure
        raise
