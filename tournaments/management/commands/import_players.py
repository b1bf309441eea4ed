from tournaments.exchange.import_plans import Plan
from tournaments.management.importing import ImportCommand, counted
from tournaments.models import Import


class Command(ImportCommand):
    help = "Add players from a spreadsheet or a plain list of names."
    kind = Import.Kind.PLAYERS

    def summarise(self, plan: Plan, verb: str) -> None:
        details = f", and contact details for {len(plan.contacts)}" if plan.contacts else ""
        added = counted(len(plan.names.new), "player")
        self.stdout.write(f"{verb} {added}{details}. Already in the club: {plan.known}.")
