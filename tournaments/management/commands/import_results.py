import sys
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from tqdm import tqdm

from games.services import ratings
from salad_league.clubs.models import Club
from salad_league.core.commands import DatabaseCommand
from tournaments.exchange.importing import Report, import_results
from tournaments.exchange.results_file import read_results

LARGEST_FILE = 100 * 1024 * 1024
DIFFERENCES_SHOWN = 10
NAMES_SHOWN = 30


class Command(DatabaseCommand):
    help = "Add past games from a CSV file with the columns game, date, player and score."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("club", help="the club's short name")
        parser.add_argument("file", type=Path, help="a row for each player of each game; low wins")
        parser.add_argument("--dry-run", action="store_true", help="check it and store nothing")

    def handle(self, *args: Any, file: Path, dry_run: bool, **options: Any) -> None:
        club = Club.objects.filter(slug=options["club"]).first()
        if club is None:
            raise CommandError(f"No club has the short name “{options['club']}”.")
        games = read_results(_read(file))
        quiet = dry_run or options["verbosity"] == 0
        with tqdm(
            desc="Storing", total=len(games), unit=" games", file=sys.stderr, disable=quiet
        ) as bar:
            report = import_results(club, games, by=None, dry_run=dry_run, progress=bar.update)
            bar.update(len(games) - bar.n)
        if report.games and not dry_run:
            _rate(club, quiet)
        sizes = sorted(Counter(len(game.scores) for game in games).items())
        self.stdout.write(
            "Games in the file: " + ", ".join(f"{n} at {size} players" for size, n in sizes)
        )
        self._summarise(report, dry_run)

    def _summarise(self, report: Report, dry_run: bool) -> None:
        self.stdout.write(
            f"{'Would add' if dry_run else 'Added'} {_counted(report.games, 'game')} and "
            f"{_counted(len(report.players), 'player')}. Already stored: {report.known}."
        )
        if 0 < len(report.players) <= NAMES_SHOWN:
            self.stdout.write("New players: " + ", ".join(map(str, report.players)))
        for new, other in report.lookalikes:
            self.stderr.write(f"“{new}” is taken to be someone other than “{other}”.")
        for game in report.differing[:DIFFERENCES_SHOWN]:
            self.stderr.write(f"Line {game.line}: game “{game.label}” is stored with other scores.")
        if report.differing:
            self.stderr.write(
                f"{len(report.differing)} stored games differ from the file, and were left as "
                "they are. Correct a result on its game's page."
            )


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _read(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except OSError as failure:
        raise CommandError(f"Cannot read {file}: {failure.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise CommandError(f"{file} is larger than 100 MB. Split it.")
    return data


def _rate(club: Club, quiet: bool) -> None:
    with tqdm(desc="Rating", unit=" games", file=sys.stderr, disable=quiet) as bar:

        def show(rated: int, total: int) -> None:
            bar.total = total
            bar.update(rated - bar.n)

        ratings.catch_up(club, show)
