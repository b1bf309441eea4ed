"""Checks and scores game records. This runs without settings or a database."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.engine.errors import RuleError
from games.engine.record_files import read_lines, replay_line
from games.engine.records import outcome
from games.engine.state import GameState


class Command(BaseCommand):
    help = "Check and score game records, one game to a line."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="JSON Lines; - reads standard input")
        parser.add_argument("--json", action="store_true", help="print a JSON line for each record")

    def handle(self, *args: Any, **options: Any) -> None:
        lines, refused = _read(options["file"]), 0
        for number, line in lines:
            try:
                state = replay_line(line)
            except RuleError as error:
                refused += 1
                data, text = {"error": error.as_data()}, _explain(number, error)
            else:
                data, text = outcome(state), "\n".join(_score_sheet(number, state))
            self.stdout.write(json.dumps(data) if options["json"] else text + "\n\n")
        if refused:
            raise CommandError(f"Records with an error: {refused} of {len(lines)}.")


def _read(name: str) -> list[tuple[int, str]]:
    try:
        return read_lines(sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes())
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from error
    except RuleError as error:
        raise CommandError(f"Cannot read {name}: {error.message}") from error


def _explain(line: int, error: RuleError) -> str:
    place = [f"{key} {error.details[key]}" for key in ("hand", "play") if key in error.details]
    return f"{', '.join([f'Line {line}', *place])}: {error.message}"


def _score_sheet(line: int, state: GameState) -> Iterator[str]:
    rules = state.rules
    width = max(len(name) for name in ("Total", *(hand.name for hand in rules.hands)))

    def row(label: str, cells: Sequence[object]) -> str:
        return f"  {label:<{width}}" + "".join(f"{cell:>8}" for cell in cells)

    dampened = ", dampened" if rules.dampened else ""
    yield f"Line {line}: {rules.name}{dampened}, {rules.deck} deck, {state.players} players"
    yield row("Hand", [f"Seat {seat + 1}" for seat in range(state.players)])
    for hand in state.finished_hands:
        yield row(rules.hand(hand.number).name, hand.points)
    yield row("Total", state.totals)
    if not state.finished:
        yield f"  Hands played out: {len(state.finished_hands)} of {len(rules.hands)}."
