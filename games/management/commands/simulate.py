"""Lets bots play each other. This runs without settings or a database."""

from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.bots.levels import LEVELS, check_level
from games.bots.matches import bot_games
from games.engine.errors import RuleError
from games.engine.presets import DECK_NAMES, PRESET_NAMES, make_rules
from games.engine.record_files import write_line
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from games.engine.scoring import plain_total
from games.engine.state import GameState

MAX_GAMES = 1_000_000

Totals = Sequence[Sequence[int]]


class Command(BaseCommand):
    help = "Let bots play each other, and print each seat's average with its standard error."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--bots", required=True, metavar="A,B,C,D", help=f"in seat order: {', '.join(LEVELS)}")
        add("--games", type=int, required=True, metavar="N", help="how many games to play")
        add("--rules", default="classic", metavar="KEY", help=", ".join(PRESET_NAMES))
        add("--deck", default="standard", metavar="KEY", help=", ".join(DECK_NAMES))
        add("--dampened", action="store_true", help="score the combined hand at one fifth")
        add("--seed", type=int, default=0, metavar="S", help="another number gives other deals")
        add("--records", metavar="OUT", help="write the games here, for `replay`")

    def handle(self, *args: Any, **options: Any) -> None:
        levels, count = [name.strip() for name in options["bots"].split(",")], options["games"]
        try:
            rules = make_rules(options["rules"], options["deck"], options["dampened"])
            for level in levels:
                check_level(level)
        except RuleError as error:
            raise CommandError(error.message) from error
        if not MIN_PLAYERS <= len(levels) <= MAX_PLAYERS:
            raise CommandError(f"Name from {MIN_PLAYERS} to {MAX_PLAYERS} bots, one for each seat.")
        if not 1 <= count <= MAX_GAMES:
            raise CommandError(f"The number of games is from 1 to {MAX_GAMES:,}.")
        games = bot_games(rules, levels, count, options["seed"])
        if options["records"] is not None:
            games = _recorded(games, options["records"])
        progress = tqdm(games, total=count, unit="game", leave=False, disable=None)
        self.stdout.write("\n".join(_report(rules, levels, [game.totals for game in progress])))


def _recorded(games: Iterable[GameState], name: str) -> Iterator[GameState]:
    """Writes each game as it ends, so that a run that is stopped keeps those that it played."""
    try:
        with Path(name).open("w", encoding="utf-8") as out:
            for game in games:
                out.write(write_line(game) + "\n")
                out.flush()
                yield game
    except OSError as error:
        raise CommandError(f"Cannot write {name}: {error.strerror}.") from error


def _report(rules: Rules, levels: Sequence[str], totals: Totals) -> Iterator[str]:
    players, dampened = len(levels), ", dampened" if rules.dampened else ""
    par = f"{round(plain_total(rules, players) / players, 1):g}"
    yield f"{rules.name}{dampened}, {rules.deck} deck, {players} players. Games: {len(totals)}."
    yield f"Par is {par}{'' if rules.sweep is None else ' without sweeps'}. Lowest is best."
    yield "Seat  Bot      Average  Standard error   Wins"
    for seat, level in enumerate(levels):
        scores = [game[seat] for game in totals]
        error = f"{stdev(scores) / sqrt(len(scores)):.1f}" if len(scores) > 1 else "-"
        wins = fmean((game[seat] == min(game)) / game.count(min(game)) for game in totals)
        yield f"{seat + 1:>4}  {level:<7}{fmean(scores):>9.1f}{error:>16}{wins:>7.0%}"
