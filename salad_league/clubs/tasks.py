from celery import shared_task

from salad_league.clubs.mail.services import delivery, outbox
from salad_league.clubs.models import AuditEntry
from salad_league.core.backups import copies, files


@shared_task
def send_letters() -> None:
    delivery.send_due()


@shared_task
def forget_old_letters() -> None:
    outbox.purge_old_letters()


@shared_task
def back_up_finished_nights() -> None:
    """Makes a backup if a night has finished since the last such backup."""
    with copies.lock():
        finished = AuditEntry.objects.filter(action="tournament.finished")
        if made := [each for each in files.stored() if each.reason == files.Reason.NIGHT]:
            finished = finished.filter(created_at__gt=made[0].made_at)
        if finished.exists():
            copies.back_up(files.Reason.NIGHT)
