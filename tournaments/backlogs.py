"""Reports the background work of tournaments that is waiting, or failing."""

from django.utils.translation import gettext as _

from salad_league.clubs.jobs.queries import Backlog
from tournaments.models import AdvancePlan, Export, Import, Mailing, Round


def backlogs() -> list[Backlog]:
    rounds = Round.objects.filter(status=Round.Status.SEATING)
    plans = AdvancePlan.objects.filter(is_ready=False)
    exports = Export.objects.filter(is_ready=False)
    imports = Import.objects.filter(status__in=Import.PENDING)
    return [
        Backlog(_("Rounds being seated"), rounds, f"status__exact={Round.Status.SEATING}"),
        Backlog(_("Plans being seated"), plans, "is_ready__exact=0"),
        Backlog(_("Mailings being written"), Mailing.objects.all()),
        Backlog(_("Large downloads to make"), exports, "is_ready__exact=0"),
        Backlog(_("Imports under way"), imports, f"status__in={','.join(Import.PENDING)}"),
    ]
