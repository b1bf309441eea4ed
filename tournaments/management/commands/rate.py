"""Rates a results file. This runs without settings or a database."""

import csv
import json
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from dataclasses import asdict
from itertools import combinations
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.rating_systems import fitting
from games.rating_systems.replay import Replay
from games.rating_systems.skill import SETTLING_GAMES
from games.rating_systems.systems import NAMES, System, describe, make_system
from salad_league.core.errors import Refusal
from tournaments.spreadsheets.commands.files import add_reading_options, choices_in, read_bytes
from tournaments.spreadsheets.reading.history import History, read_history


def share(text: str) -> float:
    if not 0 < (value := float(text)) <= 1:
        raise ArgumentTypeError("give a share of the games above 0 and up to 1, such as 0.3")
    return value


class Command(BaseCommand):
    help = "Rate the players of a results file, which is read as import-results reads it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--system", choices=NAMES, default=NAMES[0])
        parser.add_argument("--high-wins", action="store_true", help="the highest score wins")
        settings = parser.add_mutually_exclusive_group()
        settings.add_argument("--k", type=int, help="for elo: the most that one game can move")
        settings.add_argument(
            "--fit",
            metavar="SHARE",
            type=share,
            nargs="?",
            const=1.0,
            help="pick the settings on this first share of the games, or on all of them",
        )
        parser.add_argument(
            "--forecasts",
            metavar="OUT",
            type=Path,
            help="write a CSV of each pair's chance, as given before their game",
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        add_reading_options(parser, results=True)

    def handle(self, *args: Any, **options: Any) -> None:
        source, out = options["file"], options["forecasts"]
        try:
            system = make_system(options["system"], k=options["k"])
            history = read_history(read_bytes(source), choices_in(options))
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        for note in history.notes:
            self.stderr.write(note, style_func=str)
        fitted = int(len(history.tables) * (options["fit"] or 0))
        if options["fit"]:
            if not fitted:
                raise CommandError("That share of the file holds no game to fit on.")
            system = fitting.fit(system.name, history.tables[:fitted]).system
        if out:
            _write_forecasts(out, source, system, history)
        # Games that picked the settings flatter them, so are judged only if no other is left.
        skip = fitted % len(history.tables)
        report = _report(fitting.try_system(system, history.tables, skip=skip), history, fitted)
        lines = _for_people(report, system, len(history.tables) - skip)
        self.stdout.write(json.dumps(report) if options["json"] else "\n".join(lines))


def _write_forecasts(out: Path, source: Path, system: System, history: History) -> None:
    try:
        if out.exists() and out.samefile(source):
            raise CommandError("The forecasts would overwrite the results. Name another file.")
        with out.open("w", newline="", encoding="utf-8") as file:
            writer, replay = csv.writer(file), Replay(system)
            writer.writerow(["game", "player", "opponent", "chance"])
            for game, table in zip(history.games, history.tables, strict=True):
                seats = zip(game.scores, replay.learn(table).changes, strict=True)
                for (a, of_a), (b, of_b) in combinations(seats, 2):
                    chance = system.chance(of_a.before, of_b.before)
                    writer.writerow([game.label, a.name, b.name, chance])
    except OSError as error:
        raise CommandError(f"Cannot write {out}: {error.strerror}.") from None


def _report(trial: fitting.Trial, history: History, fitted: int) -> dict[str, Any]:
    ranked = sorted(trial.skills.items(), key=lambda pair: -pair[1].rating)
    return {
        "system": trial.system.name,
        **asdict(trial.system),
        "games": len(history.tables),
        "fitted_on": fitted,
        "log_loss": trial.loss,
        "ratings": [
            {
                "name": history.names[player],
                "rating": skill.rating,
                "games": skill.games,
                "provisional": skill.games < SETTLING_GAMES,
            }
            for player, skill in ranked
        ],
    }


def _for_people(report: dict[str, Any], system: System, judged: int) -> Iterator[str]:
    yield "Rank  Rating   Games  Player"
    for rank, row in enumerate(report["ratings"], 1):
        mark = "?" if row["provisional"] else " "
        yield f"{rank:>4}  {row['rating']:>6.0f}{mark}  {row['games']:>5}  {row['name']}"
    yield f"\n? is provisional: under {SETTLING_GAMES} games."
    fitted = f", fitted on the first {report['fitted_on']:,} games" if report["fitted_on"] else ""
    yield f"{describe(system)}{fitted}."
    yield (
        f"Log-loss over the last {judged:,} of {report['games']:,} games: "
        f"{report['log_loss']:.4f}. A coin's is {fitting.COIN:.4f}, and lower is better."
    )
