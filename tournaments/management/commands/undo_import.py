from typing import Any

from django.core.management import CommandError, CommandParser

from salad_league.core.commands import DatabaseCommand
from tournaments.models import Import
from tournaments.spreadsheets.commands.base import Bars, club_named, counted
from tournaments.spreadsheets.services.imports import undo_import
from tournaments.spreadsheets.services.undoing import take_out


class Command(DatabaseCommand):
    help = "Take out the games and players that an import added."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("club", help="the club's short name")
        parser.add_argument("id", help="as the import printed it")

    def handle(self, *args: Any, **options: Any) -> None:
        club = club_named(options["club"])
        if (job := club.imports.filter(public_id=options["id"]).first()) is None:
            raise CommandError(f"{club} has no import with the id “{options['id']}”.")
        before = club.players.count()
        if job.status != Import.Status.UNDOING:  # as it is, if this command was interrupted
            undo_import(job, by=None)
        with Bars(quiet=options["verbosity"] == 0) as bars:
            take_out(job, bars)
            bars.rate(club)
        players = counted(before - club.players.count(), "player")
        self.stdout.write(f"Removed {counted(job.games, 'game')} and {players}.")
