from celery import shared_task

from salad_league.core.workers import for_each
from tournaments.models import AdvancePlan, Round
from tournaments.services import guest_contacts, reminders
from tournaments.services.seating import draft_plan, draft_round


@shared_task
def seat_round(round_pk: int) -> None:
    for round_ in Round.objects.filter(pk=round_pk, status=Round.Status.SEATING):
        draft_round(round_)


@shared_task
def seat_waiting_rounds() -> None:
    for_each(Round.objects.filter(status=Round.Status.SEATING), draft_round)
    for_each(AdvancePlan.objects.filter(is_ready=False), draft_plan)


@shared_task
def send_reminders() -> None:
    reminders.send_reminders()


@shared_task
def forget_guests_contacts() -> None:
    guest_contacts.forget_old_contacts()
