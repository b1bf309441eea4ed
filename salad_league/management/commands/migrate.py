from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from salad_league.core.backups import copies
from salad_league.core.errors import Refusal


class Command(migrate.Command):
    help = "Update the database's tables. The embedded database is backed up first."

    def handle(self, *args: Any, **options: Any) -> None:
        only_looks = options["plan"] or options["check_unapplied"]
        if connection.vendor == "sqlite" and not only_looks and _may_change(options["app_label"]):
            try:
                path = copies.back_up(copies.Reason.MIGRATION)
            except Refusal as refusal:
                raise CommandError(f"{refusal.message} Nothing was migrated.") from None
            self.stderr.write(f"Before migrating, the database was copied to {path}", str)
        super().handle(*args, **options)


def _may_change(app: str | None) -> bool:
    """Tells whether stored data may change. Naming an app may mean migrating backwards."""
    executor = MigrationExecutor(connection)
    pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
    return bool(executor.loader.applied_migrations and (pending or app))
