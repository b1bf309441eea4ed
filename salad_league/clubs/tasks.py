from celery import shared_task

from salad_league.clubs.services import delivery, outbox


@shared_task
def send_letters() -> None:
    delivery.send_due()


@shared_task
def forget_old_letters() -> None:
    outbox.forget_old_letters()
