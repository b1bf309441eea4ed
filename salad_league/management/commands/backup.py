from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from salad_league.core.backups import copies, process_locks
from salad_league.core.errors import Refusal

ROW = "{:16}  {:17}  {:>9}  {}"
WHY = {
    copies.Reason.DAILY: "daily",
    copies.Reason.NIGHT: "after a night",
    copies.Reason.STOP: "on stopping",
    copies.Reason.MIGRATION: "before an upgrade",
    copies.Reason.MANUAL: "asked for",
    copies.Reason.RESTORE: "before going back",
}


class Command(BaseCommand):
    """Backs up without migrating, since a copy before an upgrade must be of the old database."""

    help = "Copy the embedded database now, which is safe while the site runs."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--list", action="store_true", help="list the copies, and make none")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            if not copies.database_file().exists() and not options["list"]:
                raise CommandError(f"There is no database at {copies.database_file()} yet.")
            if options["list"]:
                self._list()
            else:
                with process_locks.starting():
                    self.stdout.write(str(copies.back_up(copies.Reason.MANUAL)))
        except Refusal as refusal:
            raise CommandError(refusal.message) from None

    def _list(self) -> None:
        found, say = copies.stored(), self.stdout.write
        if not found:
            say(f"There are no backups in {copies.folder()} yet.")
            say("`serve` makes one each day, and `backup` makes one now.")
            return
        say(f"Backups in {copies.folder()}: {len(found)}, the latest first.\n\n")
        say(ROW.format("Made (UTC)", "Why", "Size", "Name"))
        for made_at, reason, path in found:
            size = f"{path.stat().st_size / 2**20:.1f} MB"
            say(ROW.format(f"{made_at:%Y-%m-%d %H:%M}", WHY[reason], size, path.name))
        say("\nTo go back to one, stop the site and run: salad-league restore-backup NAME")
