from celery import shared_task

from salad_league.core.jobs.single_flight import SingleFlight
from salad_league.core.jobs.workers import for_each
from tournaments.exports import services as exports
from tournaments.home_leagues import services as home_leagues
from tournaments.models import AdvancePlan, Import, Round
from tournaments.notifications.services import guest_contacts, reminders, turns
from tournaments.questions.services import purge_old_answers
from tournaments.rounds.services.seating import draft_plan, draft_round, tell_the_desk
from tournaments.spreadsheets.services import background, imports

_IMPORTS = SingleFlight()  # one file at a time, which bounds the memory that they take
_EXPORTS = SingleFlight()


@shared_task
def seat_round(round_pk: int) -> None:
    for round_ in Round.objects.filter(pk=round_pk, status=Round.Status.SEATING):
        draft_round(round_)


@shared_task
def seat_waiting_rounds() -> None:
    for_each(Round.objects.filter(status=Round.Status.SEATING), draft_round, tell_the_desk)
    for_each(AdvancePlan.objects.filter(is_ready=False), draft_plan)


@shared_task
def make_exports() -> None:
    _EXPORTS.run(exports.make_exports)


@shared_task
def send_reminders() -> None:
    reminders.send_reminders()
    home_leagues.send_reminders()
    turns.send_turn_notices()


@shared_task
def forget_guests_contacts() -> None:
    guest_contacts.purge_old_contacts()


@shared_task
def forget_old_answers() -> None:
    purge_old_answers()


@shared_task
def work_on_imports() -> None:
    pending = Import.objects.filter(status__in=Import.PENDING).order_by("pk")
    _IMPORTS.run(lambda: for_each(pending.all(), background.work_on))


@shared_task
def forget_old_uploads() -> None:
    imports.purge_old_uploads()
