from celery import shared_task

from salad_league.core.workers import for_each
from tournaments.models import Round
from tournaments.services.seating import draft_round


@shared_task
def seat_round(round_pk: int) -> None:
    for round_ in Round.objects.filter(pk=round_pk, status=Round.Status.SEATING):
        draft_round(round_)


@shared_task
def seat_waiting_rounds() -> None:
    for_each(Round.objects.filter(status=Round.Status.SEATING), draft_round)
