"""Holds what the commands that read a spreadsheet share. It needs no settings."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from salad_league.core.spreadsheets.opening import read_within_limits
from tournaments.spreadsheets.reading.findings import WORDS, Choices
from tournaments.spreadsheets.reading.headings import RESULT_ROLES, ROLES, ROSTER_ROLES

_HELP = {
    "dates": "the order of day, month and year in a date such as 03/04/2024",
    "decimal": "the mark before decimals, in a score such as 1.120",
    "dashes": "what a dash for a score means",
    "blanks": "what a blank game or date means",
    "rows": "whether a row is a game, one hand of a game, or the running totals after a hand",
    "totals": "what counts where a row of totals differs from the hands above it",
    "games": "how to tell games apart, where no column does",
    "midnight": "what is meant where every time is midnight in another time zone",
    "names": "how to read a name in two parts, in a list with no header",
    "first_line": "what the first line is, in a list with no header",
}


def add_reading_options(parser: ArgumentParser, *, results: bool) -> None:
    group = parser.add_argument_group("for a file that could be read in more than one way")
    roles = ", ".join(RESULT_ROLES if results else ROSTER_ROLES)
    group.add_argument("--encoding", metavar="NAME", help="of a text file, such as mac-roman")
    group.add_argument("--sheet", metavar="NAME", help="the workbook's sheet")
    group.add_argument(
        "--column",
        dest="columns",
        metavar="HEADING=ROLE",
        type=_column,
        action="append",
        help=f"what the column with this heading or letter holds: {roles}",
    )
    if results:
        group.add_argument("--negative", action="store_true", help="points are written as minus")
        group.add_argument("--date", metavar="YYYY-MM-DD", help="for a file with no dates")
    for name, words in WORDS.items():
        if name != "relabelled" and results != (name in ("names", "first_line")):
            group.add_argument(f"--{name.replace('_', '-')}", choices=words, help=_HELP[name])


def pair(text: str) -> tuple[str, str]:
    key, _equals, value = text.rpartition("=")
    if not key.strip() or not value.strip():
        raise ArgumentTypeError("write two things with = between them")
    return key.strip(), value.strip()


def choices_in(options: Mapping[str, Any]) -> Choices:
    given: dict[str, Any] = {
        f.name: value for f in fields(Choices) if (value := options.get(f.name))
    }
    for name in ("columns", "players"):
        given[name] = dict(given.get(name, ()))
    return Choices(**given)


def read_bytes(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            return read_within_limits(stream.read)
    except OSError as failure:
        raise CommandError(f"Cannot read {file}: {failure.strerror}.") from None


def _column(text: str) -> tuple[str, str]:
    heading, role = pair(text)
    if role not in ROLES:
        raise ArgumentTypeError(f"a column's role is one of: {', '.join(ROLES)}")
    return heading, role
