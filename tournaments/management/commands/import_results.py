from collections import Counter
from typing import Any

from django.core.management import CommandError, CommandParser

from games.models import OtherGame
from games.other_games.queries import other_games_of
from salad_league.clubs.models import Club
from salad_league.core.text import name_key
from tournaments.models import Import
from tournaments.spreadsheets.commands.base import ImportCommand, club_named, counted
from tournaments.spreadsheets.queries.plans import Plan
from tournaments.spreadsheets.queries.previews import first_games
from tournaments.spreadsheets.reading.findings import WORDS

DIFFERENCES_SHOWN = 10


class Command(ImportCommand):
    help = "Add past games from a spreadsheet, such as rows of game, date, player and score."
    kind = Import.Kind.RESULTS

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--game", metavar="NAME", help="one of the club's other games, if not Canadian Salad"
        )
        parser.add_argument(
            "--relabelled",
            choices=WORDS["relabelled"],
            help="for games with a stored one's date, players and scores, and another label",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if (name := options["game"]) is not None:
            options["game"] = _game_named(club_named(options["club"]), name).public_id
        super().handle(*args, **options)

    def summarise(self, plan: Plan, verb: str) -> None:
        sizes = sorted(Counter(len(game.scores) for game in plan.in_file).items())
        self.stdout.write(
            "Games in the file: " + ", ".join(f"{n} at {size} players" for size, n in sizes)
        )
        self.stdout.write(
            f"{verb} {counted(len(plan.games), 'game')} and "
            f"{counted(len(plan.names.new), 'player')}. Already stored: {plan.known}."
        )
        for first in first_games(plan):
            when = f"{first['played_on']} {first['time']}".strip()
            scores = ", ".join(f"{row['name']} {row['score']}" for row in first["scores"])
            self.stdout.write(f"  {when}, game “{first['label']}”: {scores}")
        for game in plan.differing[:DIFFERENCES_SHOWN]:
            self.stderr.write(f"Line {game.line}: game “{game.label}” is stored with other scores.")


def _game_named(club: Club, name: str) -> OtherGame:
    games = other_games_of(club)
    for game in games:
        if name == game.public_id or name_key(name) == name_key(game.name):
            return game
    known = f"It has: {', '.join(map(str, games))}." if games else "Add it under Other games first."
    raise CommandError(f"The club has no other game called “{name}”. {known}")
