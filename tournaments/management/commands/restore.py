import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from tqdm import tqdm

from games.ratings import services as ratings
from salad_league.accounts.services import issue_login_link
from salad_league.core.commands import DatabaseCommand
from tournaments.archive.services.exporting import summary
from tournaments.archive.services.restoring import Restored, restore_archive


class Command(DatabaseCommand):
    help = "Bring a club's archive, made by `export`, into this site: all of it or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the archive")
        parser.add_argument(
            "--owner", default="", metavar="EMAIL", help="make an owner, and print a login link"
        )
        parser.add_argument(
            "--replace",
            action="store_true",
            help="replace the club that has this short name, and keep an archive of it",
        )
        parser.add_argument(
            "--discard-newer",
            action="store_true",
            help="with --replace, undo what has changed here since the archive was made",
        )
        parser.add_argument("--slug", default="", help="another short name for the club")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        chosen = {name: options[name] for name in ("owner", "replace", "discard_newer", "slug")}
        quiet = options["verbosity"] == 0
        try:
            with file.open("rb") as source, _bar("Restoring", " records", quiet) as show:
                restored = restore_archive(source, progress=show, **chosen)
        except OSError as failure:
            raise CommandError(f"Cannot read {file}: {failure.strerror or failure}.") from None
        with _bar("Rating", " games", quiet) as show:
            ratings.catch_up(restored.club, show)
        self._report(restored)

    def _report(self, restored: Restored) -> None:
        club, say = restored.club, self.stdout.write
        say(f"Restored {club.name} as “{club.slug}”: {summary(restored.counts)}.")
        if restored.kept:
            say(f"The club that it replaced is kept in {restored.kept}")
        if restored.absentees:
            say("These people had accounts. Invite them back under “Members and roles”:")
        for person in restored.absentees:
            plays = person.player and f"plays as {person.player}"
            say("  " + ", ".join(filter(None, (person.name, person.email, person.role, plays))))
        if restored.owner_locked:
            self.stderr.write(
                "Someone had signed up with the owner's address without proving it. "
                "That password no longer works; the link sets a new one."
            )
        if restored.owner:
            say("Its owner logs in with this one-time link:")
            say(issue_login_link(restored.owner, at_computer=True))
        elif not club.memberships.exists():
            say(
                "It has no owner yet. An operator of this site can invite one, or restore it "
                "again with --replace --owner EMAIL."
            )


@contextmanager
def _bar(work: str, unit: str, quiet: bool) -> Iterator[Callable[[int, int], None]]:
    # With no terminal, or no long wait, standard error is left to the cause of a refusal.
    with tqdm(desc=work, unit=unit, file=sys.stderr, disable=quiet or None, delay=1) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show
