from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from salad_league.clubs.mail.services import delivery, outbox
from salad_league.clubs.models import AuditEntry
from salad_league.core.backups import copies, files
from salad_league.core.jobs.single_flight import SingleFlight

BYTES_FOR_A_MINUTES_REST = 10 * 2**20
_BACKUPS = SingleFlight()  # or each night that finishes would hold one of the worker's threads


@shared_task
def send_letters() -> None:
    delivery.send_due()


@shared_task
def forget_old_letters() -> None:
    outbox.purge_old_letters()


@shared_task
def back_up_finished_nights() -> None:
    _BACKUPS.run(_back_up_if_finished)


def _back_up_if_finished() -> None:
    """Makes a backup if a night has finished since the last such backup.

    On a large site many finish at once, so the larger that backup, the longer the next one waits.
    """
    with copies.lock():
        finished = AuditEntry.objects.filter(action="tournament.finished")
        if made := [each for each in files.stored() if each.reason == files.Reason.NIGHT]:
            rest = timedelta(minutes=made[0].path.stat().st_size // BYTES_FOR_A_MINUTES_REST)
            if rest and timezone.now() < made[0].made_at + rest:
                return
            finished = finished.filter(created_at__gt=made[0].made_at)
        if finished.exists():
            copies.back_up(files.Reason.NIGHT)
