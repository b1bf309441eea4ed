from datetime import timedelta

from celery import shared_task
from django.core.management import call_command
from django.utils import timezone

from salad_league.accounts.models import KeptAnswer
from salad_league.accounts.services import links

ANSWERS_KEPT_FOR = timedelta(days=30)


@shared_task
def forget_expired() -> None:
    links.forget_expired_links()
    KeptAnswer.objects.filter(created_at__lt=timezone.now() - ANSWERS_KEPT_FOR).delete()
    call_command("clearsessions")
