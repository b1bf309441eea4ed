from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from salad_league.core import backups, running
from salad_league.core.errors import Refusal


class Command(BaseCommand):
    """It does not migrate: a copy made before an upgrade must be of the database as it is."""

    help = "Copy the embedded database now, which is safe while the site runs."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--list", action="store_true", help="list the copies, and make none")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            if not backups.database_file().exists() and not options["list"]:
                raise CommandError(f"There is no database at {backups.database_file()} yet.")
            if options["list"]:
                self._list()
            else:
                with running.starting():
                    self.stdout.write(str(backups.back_up(backups.Reason.MANUAL)))
        except Refusal as refusal:
            raise CommandError(refusal.message) from None

    def _list(self) -> None:
        found = backups.stored()
        self.stdout.write(f"Backups in {backups.folder()}: {len(found)}")
        for backup in found:
            self.stdout.write(f"{backup.path.stat().st_size / 2**20:8.1f} MB  {backup.path.name}")
