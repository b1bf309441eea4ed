"""Prints a whole schedule. This runs without settings or a database."""

import json
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from salad_league.core.errors import Invalid
from tournaments.seating.planner import MAX_PLAYERS, MAX_ROUNDS, plan
from tournaments.seating.schedule import Plan
from tournaments.seating.sizes import DEFAULT_SIZES, MAX_TABLE_SIZE, MIN_TABLE_SIZE


class Command(BaseCommand):
    help = "Print a schedule in which players meet again as seldom as can be found."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--players", type=int, required=True, metavar="N", help=f"at most {MAX_PLAYERS}")
        add("--rounds", type=int, required=True, metavar="R", help=f"from 1 to {MAX_ROUNDS}")
        add(
            "--sizes",
            type=_sizes,
            default=DEFAULT_SIZES,
            help=f"table sizes from {MIN_TABLE_SIZE} to {MAX_TABLE_SIZE}, favourite first; "
            f"{','.join(map(str, DEFAULT_SIZES))} unless given",
        )
        add("--seed", type=int, default=0, metavar="S", help="another number gives another draw")
        add("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        players = options["players"]
        if not MIN_TABLE_SIZE <= players <= MAX_PLAYERS:
            raise CommandError(f"The number of players is from {MIN_TABLE_SIZE} to {MAX_PLAYERS}.")
        field = range(1, players + 1)
        try:
            night = plan(field, options["rounds"], sizes=options["sizes"], seed=options["seed"])
        except Invalid as refusal:
            raise CommandError(refusal.message) from refusal
        if options["json"]:
            self.stdout.write(json.dumps(_as_data(night)))
        else:
            self.stdout.write("\n".join(_as_lines(night, len(str(players)))))


def _sizes(text: str) -> list[int]:
    try:
        return [int(size) for size in text.split(",")]
    except ValueError:
        raise ArgumentTypeError("give whole numbers with commas between, such as 4,5,3") from None


def _as_data(night: Plan) -> dict[str, object]:
    data = {
        "rounds": [seating.tables for seating in night.rounds],
        "repeats": night.repeats,
        "lower_bound": night.lower_bound,
    }
    if night.rounds[0].byes:
        data["byes"] = [seating.byes for seating in night.rounds]
    return data


def _as_lines(night: Plan, width: int) -> Iterator[str]:
    for number, seating in enumerate(night.rounds, 1):
        yield f"Round {number}"
        rows = {f"Table {place}": table for place, table in enumerate(seating.tables, 1)}
        for label, players in (*rows.items(), ("Byes", seating.byes)):
            if players:
                yield f"  {label:<9}" + "".join(f"  {player:>{width}}" for player in players)
        yield ""
    yield "Each table is in seat order, its first dealer first."
    if not night.repeats:
        yield "Nobody meets twice."
    elif night.repeats == night.lower_bound:
        yield f"Repeats: {night.repeats}. No schedule has fewer."
    else:
        yield f"Repeats: {night.repeats}. Fewer may be possible (lower bound {night.lower_bound})."
