from celery import shared_task
from django.core.management import call_command

from salad_league.accounts.services import answers, users


@shared_task
def forget_expired() -> None:
    users.forget_expired_links()
    answers.forget_old_answers()
    call_command("clearsessions")
