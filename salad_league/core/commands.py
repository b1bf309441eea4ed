"""Provides the base of every command that needs the database."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from salad_league.core.backups import process_locks
from salad_league.core.db import disk
from salad_league.core.db.advisory_locks import advisory_lock
from salad_league.core.errors import Refusal


@contextmanager
def plain_errors() -> Iterator[None]:
    """Reports a refusal, or a failure of the database, without a traceback."""
    try:
        yield
    except Refusal as refusal:
        raise CommandError(refusal.message) from None
    except DatabaseError as failure:
        hint = " The disk may be full." if disk.is_full(failure) else ""
        raise CommandError(f"The database failed: {failure}.{hint}") from None


class DatabaseCommand(BaseCommand):
    """Brings the database up to date first."""

    requires_system_checks = []
    # Only `serve` upgrades a PostgreSQL database, which older processes may still be using.
    upgrades_shared_database = False

    def execute(self, *args: Any, **options: Any) -> str | None:
        with plain_errors(), process_locks.in_use():
            self._migrate()
            return super().execute(*args, **options)

    def _migrate(self) -> None:
        with _alone():
            executor = MigrationExecutor(connection)
            if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
                return
            in_use = connection.vendor != "sqlite" and executor.loader.applied_migrations
            if in_use and not self.upgrades_shared_database:
                raise CommandError("The database is out of date. Run `salad-league migrate`.")
            call_command("migrate", interactive=False, verbosity=0)


def _alone() -> AbstractContextManager[object]:
    """Takes a lock, so that processes that start together migrate one after the other."""
    if connection.vendor == "sqlite":
        return process_locks.starting()
    return advisory_lock("migrate", wait=True)
