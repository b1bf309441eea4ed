from celery import shared_task

from games.services import ratings
from salad_league.clubs.models import Club


@shared_task
def update_ratings(club_pk: int) -> None:
    for club in Club.objects.filter(pk=club_pk, ladder__stale_on__isnull=False):
        ratings.catch_up(club)


@shared_task
def update_stale_ratings() -> None:
    for club in Club.objects.filter(ladder__stale_on__isnull=False):
        ratings.catch_up(club)
