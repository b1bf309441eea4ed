"""Provides the base of the commands that import, and undo."""

import sys
from pathlib import Path
from typing import Any, ClassVar

from django.core.management import CommandError, CommandParser
from tqdm import tqdm

from games.ratings import services as ratings
from salad_league.clubs.models import Club
from salad_league.core.commands import DatabaseCommand
from tournaments.models import Import
from tournaments.spreadsheets.commands.files import (
    add_reading_options,
    choices_in,
    pair,
    read_bytes,
)
from tournaments.spreadsheets.queries.names import NEW
from tournaments.spreadsheets.queries.plans import Plan
from tournaments.spreadsheets.services.imports import new_import
from tournaments.spreadsheets.services.storing import import_file

NAMES_SHOWN = 30


class Bars:
    """Shows a progress bar for each stage, one after the other."""

    def __init__(self, quiet: bool) -> None:
        self.quiet, self.stage = quiet, ""
        self.bar: tqdm[Any] | None = None

    def __call__(self, stage: str, done: int, total: int) -> None:
        if stage != self.stage or self.bar is None:
            self.finish()
            self.stage = stage
            self.bar = tqdm(desc=stage.title(), total=total, file=sys.stderr, disable=self.quiet)
        self.bar.total = total
        self.bar.update(done - self.bar.n)

    def finish(self, complete: bool = True) -> None:
        if self.bar is not None:
            self.bar.update((self.bar.total or 0) - self.bar.n if complete else 0)
            self.bar.close()
            self.bar = None

    def __enter__(self) -> "Bars":
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        self.finish(complete=failure is None)

    def rate(self, club: Club) -> None:
        ratings.catch_up(club, lambda rated, total: self("rating", rated, total))


def club_named(slug: str) -> Club:
    if (club := Club.objects.filter(slug=slug).first()) is None:
        raise CommandError(f"No club has the short name “{slug}”.")
    return club


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


class ImportCommand(DatabaseCommand):
    kind: ClassVar[str]

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("club", help="the club's short name")
        parser.add_argument("file", type=Path, help="CSV, TSV or xlsx")
        parser.add_argument("--dry-run", action="store_true", help="check it and store nothing")
        parser.add_argument(
            "--player",
            dest="players",
            metavar="NAME=WHO",
            type=pair,
            action="append",
            help="whom a name in the file means: a player's id or name, or “new”",
        )
        add_reading_options(parser, results=self.kind == Import.Kind.RESULTS)

    def handle(self, *args: Any, file: Path, dry_run: bool, **options: Any) -> None:
        job = new_import(club_named(options["club"]), self.kind, file.name, by=None)
        data, choices = read_bytes(file), choices_in(options)
        with Bars(quiet=dry_run or options["verbosity"] == 0) as bars:
            plan = import_file(job, data, choices, dry_run=dry_run, progress=bars)
            if job.games:
                bars.rate(job.club)
        self._describe(plan)
        self.summarise(plan, "Would add" if dry_run else "Added")
        if 0 < len(plan.names.new) <= NAMES_SHOWN:
            self.stdout.write("New players: " + ", ".join(map(str, plan.names.new)))
        if job.pk:
            self.stdout.write(f"To undo: salad-league undo-import {job.club.slug} {job.public_id}")

    def summarise(self, plan: Plan, verb: str) -> None:
        raise NotImplementedError

    def _describe(self, plan: Plan) -> None:
        findings = plan.findings
        self.stderr.style_func = None  # these are remarks, not errors
        self.stderr.write(f"Read as {findings.form}: {findings.layout}.")
        if columns := [
            f"{c.heading or c.letter} → {c.role}" for c in findings.columns[:NAMES_SHOWN]
        ]:
            self.stderr.write("Columns: " + ", ".join(columns))
        for note in findings.notes:
            self.stderr.write(note)
        doubts = [question for question in plan.names.lookalikes if question.answer == NEW]
        for question in doubts[:NAMES_SHOWN]:
            option = f'--player "{question.name}={question.options[1].value}"'
            self.stderr.write(f"{question.text} If they are one person: {option}")
        if len(doubts) > NAMES_SHOWN:
            self.stderr.write(f"{len(doubts) - NAMES_SHOWN} more names are like another.")
