from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from salad_league.core.commands import DatabaseCommand
from tournaments.archive.services.exporting import file_name, save_archive, summary
from tournaments.spreadsheets.commands.base import club_named


class Command(DatabaseCommand):
    help = "Write all of a club's data, with no credentials, to one file that `restore` reads."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("club", help="the club's short name")
        parser.add_argument("out", type=Path, help="the file to write, or a folder to put it in")

    def handle(self, *args: Any, out: Path, **options: Any) -> None:
        club = club_named(options["club"])
        try:
            path = (out / file_name(club) if out.is_dir() else out).resolve()
            if path.exists() and not path.is_file():
                raise CommandError(f"Cannot write {out}: it is not an ordinary file.")
            counts = save_archive(club, path)
        except OSError as failure:
            raise CommandError(f"Cannot write {out}: {failure.strerror}.") from None
        self.stdout.write(f"Wrote {club.name} to {path}: {summary(counts)}.")
