from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from salad_league.core import backups, running
from salad_league.core.errors import Refusal

ROW = "{:16}  {:17}  {:>9}  {}"
WHY = {
    backups.Reason.DAILY: "daily",
    backups.Reason.NIGHT: "after a night",
    backups.Reason.STOP: "on stopping",
    backups.Reason.MIGRATION: "before an upgrade",
    backups.Reason.MANUAL: "asked for",
    backups.Reason.RESTORE: "before going back",
}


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
        found, say = backups.stored(), self.stdout.write
        if not found:
            say(f"There are no backups in {backups.folder()} yet.")
            say("`serve` makes one each day, and `backup` makes one now.")
            return
        say(f"Backups in {backups.folder()}: {len(found)}, the latest first.\n\n")
        say(ROW.format("Made (UTC)", "Why", "Size", "Name"))
        for made_at, reason, path in found:
            size = f"{path.stat().st_size / 2**20:.1f} MB"
            say(ROW.format(f"{made_at:%Y-%m-%d %H:%M}", WHY[reason], size, path.name))
        say("\nTo go back to one, stop the site and run: salad-league restore-backup NAME")
