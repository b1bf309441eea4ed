from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from salad_league.core.backups import copies
from salad_league.core.backups.restore import Amend, restore_backup
from salad_league.core.errors import Refusal
from tournaments.privacy.services.revocations import Revocations


class Command(BaseCommand):
    """Restores without migrating first, since the database that is there may be damaged."""

    help = "Put a backup in the embedded database's place, and keep what it replaces."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("backup", type=Path, help="a file, or a name from `backup --list`")

    def handle(self, *args: Any, backup: Path, **options: Any) -> None:
        if not backup.exists() and (copies.folder() / backup).exists():
            backup = copies.folder() / backup
        try:
            kept = restore_backup(backup, self._carry_over)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        self.stdout.write(f"The site is now as it was in {backup}")
        if kept:
            self.stdout.write(f"The database that it replaced is kept in {kept}")

    def _carry_over(self) -> Amend | None:
        try:
            revocations = Revocations()
        except DatabaseError:
            self.stderr.write(
                "The present database cannot be read. Anyone who was anonymised or removed since "
                "the backup, and any link that was revoked, will be back."
            )
            return None
        return lambda: self.stdout.writelines(f"{note}\n" for note in revocations.apply())
