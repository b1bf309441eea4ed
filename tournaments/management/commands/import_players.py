from tournaments.models import Import
from tournaments.spreadsheets.commands.base import ImportCommand, counted
from tournaments.spreadsheets.queries.plans import Plan


class Command(ImportCommand):
    help = "Add players from a spreadsheet or a plain list of names."
    kind = Import.Kind.PLAYERS

    def summarise(self, plan: Plan, verb: str) -> None:
        details = f", and contact details for {len(plan.contacts)}" if plan.contacts else ""
        added = counted(len(plan.names.new), "player")
        self.stdout.write(f"{verb} {added}{details}. Already in the club: {plan.known}.")
