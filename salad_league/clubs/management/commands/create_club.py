from typing import Any

from django.core.management import CommandParser
from django.db import transaction

from salad_league.accounts.services import create_token, issue_login_link, vouch_for
from salad_league.clubs.services import clubs
from salad_league.core.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Create a club and print its owner's login link."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the short name used in the club's addresses")
        parser.add_argument("--name", required=True, help="the club's name")
        parser.add_argument("--owner", required=True, metavar="EMAIL", help="the owner's address")
        parser.add_argument("--token", action="store_true", help="print an API token last")
        parser.add_argument("--members-only", action="store_true", help="hide it from the public")
        parser.add_argument("--time-zone", default="America/Toronto", help="%(default)s if unset")

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        owner, locked = vouch_for(options["owner"])
        club = clubs.create_club(
            options["name"],
            slug=options["slug"],
            owner=owner,
            is_public=not options["members_only"],
            time_zone=options["time_zone"],
        )
        seen_by = "anyone" if club.is_public else "only members"
        made = f"Created {club.name}, which {seen_by} can see."
        self.stdout.write(f"{made} Its owner logs in with this one-time link:")
        self.stdout.write(issue_login_link(owner, at_computer=True))
        if locked:
            self.stderr.write(
                f"Someone had signed up as {owner.email} without proving the address. "
                "That password no longer works; the link sets a new one."
            )
        if options["token"]:
            self.stdout.write("The owner's API token:")
            self.stdout.write(create_token(owner, f"create-club {club.slug}")[1])
