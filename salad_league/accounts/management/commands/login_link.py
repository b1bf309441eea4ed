from typing import Any

from django.core.management import CommandError, CommandParser

from salad_league.accounts import services
from salad_league.accounts.models import User
from salad_league.core.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Print a one-time link to log in and set a password, ending any second factor."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", help="the account's address")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        user = User.objects.filter(email=email.strip().lower()).first()
        if user is None:
            raise CommandError(f"No account has the address {email}.")
        if not user.is_active:
            raise CommandError(f"The account of {email} is switched off. See the admin.")
        self.stdout.write(services.issue_login_link(user, at_computer=True))
