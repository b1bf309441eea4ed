from celery import shared_task
from django.core.management import call_command

from salad_league.accounts.services import answers, links


@shared_task
def forget_expired() -> None:
    links.forget_expired_links()
    answers.forget_old_answers()
    call_command("clearsessions")
