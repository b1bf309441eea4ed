from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from salad_league.core.backups import copies, files, postgres
from salad_league.core.errors import Refusal


class Command(migrate.Command):
    help = "Update the database's tables. The database is backed up first."

    def handle(self, *args: Any, **options: Any) -> None:
        if not (options["plan"] or options["check_unapplied"]) and _may_change(
            options["app_label"]
        ):
            self._back_up()
        super().handle(*args, **options)

    def _back_up(self) -> None:
        try:
            path = copies.back_up(files.Reason.MIGRATION)
        except Refusal as refusal:
            if refusal.code != postgres.NOT_SET_UP:  # such a site makes its own dumps
                raise CommandError(f"{refusal.message} Nothing was migrated.") from None
            self.stderr.write(f"No backup was made before migrating. {refusal.message}")
        else:
            self.stderr.write(f"Before migrating, the database was copied to {path}", str)


def _may_change(app: str | None) -> bool:
    """Tells whether stored data may change. Naming an app may mean migrating backwards."""
    executor = MigrationExecutor(connection)
    pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
    return bool(executor.loader.applied_migrations and (pending or app))
