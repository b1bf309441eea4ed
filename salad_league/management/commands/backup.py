from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from salad_league.core.backups import copies, files, process_locks, second_folder
from salad_league.core.commands import plain_errors

ROW = "{:16}  {:17}  {:>9}  {}"


class Command(BaseCommand):
    """Backs up without migrating, since a copy before an upgrade must be of the old database."""

    help = "Back up the database now, which is safe while the site runs."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--list", action="store_true", help="list the copies, and make none")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["list"]:
            return self._list()
        with plain_errors(), process_locks.in_use():
            if not copies.engine().has_database():
                name = settings.DATABASES["default"]["NAME"]
                raise CommandError(f"There is no database at {name} yet.")
            self.stdout.write(str(copies.back_up(files.Reason.MANUAL)))
        if problem := second_folder.problem():
            self.stderr.write(problem)
        return None

    def _list(self) -> None:
        here, say = files.stored(), self.stdout.write
        names = {backup.path.name for backup in here}
        only_there = [each for each in second_folder.stored() if each.path.name not in names]
        if not (here or only_there):
            say(f"There are no backups in {files.folder()} yet.")
            say("`serve` makes one each day, and `backup` makes one now.")
            return
        for found in filter(None, (here, only_there)):
            say(f"Backups in {found[0].path.parent}: {len(found)}, the latest first.\n\n")
            say(ROW.format("Made (UTC)", "Why", "Size", "Name"))
            for each in found:
                size = f"{each.path.stat().st_size / 2**20:.1f} MB"
                say(ROW.format(f"{each.made_at:%Y-%m-%d %H:%M}", each.why, size, each.path.name))
            say("")
        say("To go back to one, stop the site and run: salad-league restore-backup NAME")
