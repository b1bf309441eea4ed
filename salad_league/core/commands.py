"""The base of every command that needs the database."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from salad_league.core import running
from salad_league.core.errors import Refusal

_MIGRATION_LOCK = 0x5A1AD  # any number, the same in every process


class DatabaseCommand(BaseCommand):
    """Brings the database up to date first, and reports a refusal without a traceback."""

    requires_system_checks = []
    # Only `serve` upgrades a PostgreSQL database, which older processes may still be using.
    upgrades_shared_database = False

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            with running.in_use() if connection.vendor == "sqlite" else nullcontext():
                self._migrate()
                return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        except DatabaseError as failure:
            raise CommandError(f"The database failed: {failure}") from None

    def _migrate(self) -> None:
        with _alone():
            executor = MigrationExecutor(connection)
            if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
                return
            in_use = connection.vendor != "sqlite" and executor.loader.applied_migrations
            if in_use and not self.upgrades_shared_database:
                raise CommandError("The database is out of date. Run `salad-league migrate`.")
            call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def _alone() -> Iterator[None]:
    """Processes that start together migrate one after the other."""
    if connection.vendor == "sqlite":
        with running.starting():
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
