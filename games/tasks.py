from celery import shared_task

from games.models import RatingPreview
from games.services import pads, rating_settings, ratings
from salad_league.clubs.models import Club
from salad_league.core.workers import for_each


@shared_task
def update_ratings(club_pk: int) -> None:
    for club in Club.objects.filter(pk=club_pk, ladder__stale_on__isnull=False):
        ratings.catch_up(club)


@shared_task
def update_stale_ratings() -> None:
    for_each(Club.objects.filter(ladder__stale_on__isnull=False), ratings.catch_up)


@shared_task
def work_out_rating_previews() -> None:
    for_each(RatingPreview.objects.filter(ready=False), rating_settings.work_out_preview)


@shared_task
def forget_old_pads() -> None:
    pads.forget_old_pads()
