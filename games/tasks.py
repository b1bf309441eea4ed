from celery import shared_task

from games.models import RatingPreview
from games.online.services import cleanup, play, reviews
from games.ratings import services as ratings
from games.scoring.services import games
from salad_league.clubs.models import Club
from salad_league.core.jobs.single_flight import SingleFlight
from salad_league.core.jobs.workers import for_each

# One thread each at most, so that seating and ratings always find one free.
_BOTS, _REVIEWS = SingleFlight(), SingleFlight()


@shared_task
def update_ratings(club_pk: int) -> None:
    """Replays one batch. A longer replay is left to the sweep, so that it takes no thread here."""
    for club in Club.objects.filter(pk=club_pk, ladder__stale_on__isnull=False):
        ratings.take_turn(club)


@shared_task
def update_stale_ratings() -> None:
    """Replays a batch for each club in turn, until none has more."""
    stale = Club.objects.filter(ladder__stale_on__isnull=False)
    while any(for_each(stale.all(), ratings.take_turn)):
        pass


@shared_task
def work_out_rating_previews() -> None:
    for_each(RatingPreview.objects.filter(ready=False), ratings.work_out_preview)


@shared_task
def forget_old_pads() -> None:
    games.purge_old_pads()


@shared_task
def move_bots() -> None:
    _BOTS.run(_move_some)


@shared_task
def write_reviews() -> None:
    _REVIEWS.run(reviews.write_reviews)


@shared_task
def clear_away_online_games() -> None:
    cleanup.clear_away()


def _move_some() -> None:
    if play.move_due():
        play.wake_bots()
