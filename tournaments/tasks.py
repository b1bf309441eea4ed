from celery import shared_task

from salad_league.clubs.models import not_hidden
from salad_league.core.jobs.single_flight import SingleFlight
from salad_league.core.jobs.workers import for_each
from tournaments.exports import services as exports
from tournaments.hidden_clubs.services import clear_if_abandoned, hidden_clubs
from tournaments.home_leagues import services as home_leagues
from tournaments.models import AdvancePlan, Mailing, Round
from tournaments.news import services as news
from tournaments.notifications.services import (
    guest_contacts,
    mailings,
    messages,
    reminders,
    results,
    turns,
)
from tournaments.questions.services import purge_old_answers
from tournaments.rounds.services.seating import draft_plan, draft_round, tell_the_desk
from tournaments.spreadsheets.services import background, imports

_EXPORTS = SingleFlight()
# One file of each size at a time: that bounds their memory, and no small one waits for a large one.
_IMPORTS, _LARGE_IMPORTS = SingleFlight(), SingleFlight()


@shared_task
def seat_round(round_pk: int) -> None:
    for round_ in Round.objects.filter(pk=round_pk, status=Round.Status.SEATING):
        draft_round(round_)


@shared_task
def seat_waiting_rounds() -> None:
    shown = not_hidden("tournament__club__")
    for_each(Round.objects.filter(shown, status=Round.Status.SEATING), draft_round, tell_the_desk)
    for_each(AdvancePlan.objects.filter(shown, is_ready=False), draft_plan)


@shared_task
def make_exports() -> None:
    _EXPORTS.run(exports.make_exports)


@shared_task
def send_reminders() -> None:
    reminders.send_reminders()
    home_leagues.send_reminders()
    turns.send_turn_notices()


@shared_task
def write_mailings() -> None:
    """Writes a step of each large mailing in turn, until none has more."""
    while any(for_each(Mailing.objects.all(), _write_some)):
        pass


def _write_some(mailing: Mailing) -> bool:
    feature = news if mailing.post_id else messages if mailing.message_id else results
    return mailings.take_turn(mailing, feature.write_to)


@shared_task
def forget_guests_contacts() -> None:
    guest_contacts.purge_old_contacts()


@shared_task
def forget_old_answers() -> None:
    purge_old_answers()


@shared_task
def work_on_imports() -> None:
    _IMPORTS.run(lambda: for_each(background.pending_imports(large=False), background.work_on))


@shared_task
def work_on_large_imports() -> None:
    pending = background.pending_imports(large=True)
    _LARGE_IMPORTS.run(lambda: for_each(pending.all(), background.work_on_large))


@shared_task
def clear_hidden_clubs() -> None:
    for_each(hidden_clubs(), clear_if_abandoned)


@shared_task
def forget_old_uploads() -> None:
    imports.purge_old_uploads()
