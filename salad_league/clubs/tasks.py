from celery import shared_task
from django.db import connection

from salad_league.clubs.mail.services import delivery, outbox
from salad_league.clubs.models import AuditEntry
from salad_league.core.backups import copies as backups


@shared_task
def send_letters() -> None:
    delivery.send_due()


@shared_task
def forget_old_letters() -> None:
    outbox.purge_old_letters()


@shared_task
def back_up_finished_nights() -> None:
    """Copies the embedded database if a night has finished since the last such copy."""
    if connection.vendor == "sqlite":
        finished = AuditEntry.objects.filter(action="tournament.finished")
        if copies := [each for each in backups.stored() if each.reason == backups.Reason.NIGHT]:
            finished = finished.filter(created_at__gt=copies[0].made_at)
        if finished.exists():
            backups.back_up(backups.Reason.NIGHT)
