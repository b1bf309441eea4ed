from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import OperationalError, connection, models, transaction
from django.utils.translation import gettext as _

from salad_league.core.errors import Conflict

M = TypeVar("M", bound=models.Model)
_LOCK_NOT_AVAILABLE = "55P03"


class Busy(Exception):
    """Someone else held a row for longer than was worth waiting. Nothing was written."""


def lock(row: M) -> M:
    """Hold this row until the transaction ends, and refresh it in place.

    Take locks in the order club, tournament, game, ladder. SQLite needs none: there a
    transaction holds the whole database.
    """
    try:
        row.refresh_from_db(from_queryset=type(row)._base_manager.select_for_update(no_key=True))
    except ObjectDoesNotExist:
        raise Conflict("deleted", _("Someone has just deleted that.")) from None
    return row


@contextmanager
def impatient_transaction(wait: timedelta) -> Iterator[None]:
    """On PostgreSQL it raises `Busy` after waiting so long for any one lock."""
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
