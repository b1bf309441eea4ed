from celery import shared_task
from django.core.management import call_command

from salad_league.accounts import idempotency, services


@shared_task
def forget_expired() -> None:
    services.purge_expired_links()
    idempotency.purge_old_answers()
    call_command("clearsessions")
