"""Races with a fixed order of events, so that each can be run with its lock and without."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet

from salad_league.core.errors import Refusal
from tests.support.site import eventually


class Overlap:
    """The first call stops with its transaction open, until the rest have finished or must wait."""

    def __init__(self, rest):
        self._rest, self._futures, self._pool = rest, [], None

    def run(self, first):
        """Each call's outcome: None, a refusal's code, or the constraint that it ran into."""
        with ThreadPoolExecutor(8) as self._pool, transaction.atomic():
            first()
            self.let_in()
        return [None, *(future.result() for future in self._futures)]

    def let_in(self):
        """For a first call that must be stopped sooner than at its end."""
        if not self._futures:
            self._futures = [self._pool.submit(_outcome, call) for call in self._rest]
            eventually(lambda: all(f.done() for f in self._futures) or _someone_waits(), 120)


def overlap(first, *rest):
    return Overlap(rest).run(first)


def remove_locks(monkeypatch, *models):
    """Rows of these models are then read without being locked. Every other lock stays."""
    locking = QuerySet.select_for_update

    def select(rows, **options):
        return rows if rows.model in models else locking(rows, **options)

    monkeypatch.setattr(QuerySet, "select_for_update", select)


def _outcome(call):
    try:
        with closing(connection):
            call()
    except Refusal as refusal:
        return refusal.code
    except IntegrityError as clash:
        return f"crashed on {clash.__cause__.diag.constraint_name}"


def _someone_waits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.rowcount > 0
