from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from salad_league.core import backups
from salad_league.core.errors import Refusal
from salad_league.core.going_back import restore_backup


class Command(BaseCommand):
    """It does not migrate first, since the database that is there may be damaged."""

    help = "Put a backup in the embedded database's place, and keep what it replaces."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("backup", type=Path, help="a file, or a name from `backup --list`")

    def handle(self, *args: Any, backup: Path, **options: Any) -> None:
        if not backup.exists() and (backups.folder() / backup).exists():
            backup = backups.folder() / backup
        try:
            kept = restore_backup(backup)
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        self.stdout.write(f"The whole site is now as it was in {backup}")
        if kept:
            self.stdout.write(f"The database that it replaced is kept in {kept}")
