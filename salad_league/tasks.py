from celery import shared_task

from salad_league.core.backups import copies


@shared_task
def back_up_daily() -> None:
    copies.back_up_daily()
