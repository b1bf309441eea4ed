from celery import shared_task

from salad_league.core import backups


@shared_task
def back_up_daily() -> None:
    backups.back_up_daily()
