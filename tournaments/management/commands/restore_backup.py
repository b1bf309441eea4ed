from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from salad_league.core.backups import restore
from salad_league.core.commands import plain_errors
from tournaments.computer import queries, services


class Command(BaseCommand):
    """Restores without migrating first, since the database that is there may be damaged."""

    help = "Put a backup in the database's place, and keep what it replaces."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "backup", type=Path, help="a file, a name from `backup --list`, or a folder's latest"
        )

    def handle(self, *args: Any, backup: Path, **options: Any) -> None:
        if not backup.exists() and (named := queries.backups().get(str(backup))):
            backup = named.path
        with plain_errors():
            if backup.is_dir():
                backup = restore.find(backup)
            kept, warnings = services.restore(backup)
        for warning in warnings:
            self.stderr.write(warning)
        self.stdout.write(f"The site is now as it was in {backup}")
        if kept:
            self.stdout.write(f"The database that it replaced is kept in {kept}")
