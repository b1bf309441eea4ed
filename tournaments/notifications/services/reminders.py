"""Sends a reminder on the day before, to those who have a place."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from salad_league.clubs.mail.models import Letter
from salad_league.clubs.mail.services import outbox
from salad_league.clubs.models import not_hidden
from salad_league.core.db.steps import step
from salad_league.core.jobs.workers import for_each
from tournaments.common.queries.entries import entries_of
from tournaments.models import Entry, Tournament
from tournaments.notifications.answer_links import answer_url
from tournaments.notifications.queries import listed_for, recipients_of
from tournaments.notifications.services import letters
from tournaments.notifications.services.mailings import PLAYERS_A_STEP

AHEAD = timedelta(hours=24)


def send_reminders() -> None:
    """Sends due reminders. The topic holds the start, so a moved night is reminded of again."""
    if not settings.MAIL_CONFIGURED:
        return
    now = timezone.now()
    soon = Tournament.objects.filter(
        not_hidden(), status=Tournament.Status.OPEN, starts_at__range=(now, now + AHEAD)
    )
    for_each(soon.select_related("club"), _remind)


def _remind(tournament: Tournament) -> None:
    # Someone who has just been told of their place, or of a change, needs no second letter.
    told = Letter.objects.filter(
        Q(kind__in=letters.OF_A_PLACE, expires_at=tournament.starts_at)
        | Q(kind=letters.CHANGED, expires_at__gt=tournament.starts_at),
        created_at__gte=tournament.starts_at - AHEAD,
        topic__startswith=f"{tournament.public_id}:",
    )
    # A regular is entered unasked, and must not come to the hall to learn that they are waiting.
    listed = listed_for(tournament)
    waiting = Q(status=Entry.Status.WAITING, player__in=listed)
    due = entries_of(tournament).filter(Q(status=Entry.Status.REGISTERED) | waiting)

    def link(entry: Entry) -> str:
        return answer_url(tournament, entry.player) if entry.player_id in listed else ""

    drafts = letters.drafts_for(
        recipients_of(tournament, due.exclude(player__in=told.values("player"))),
        lambda entry, address: outbox.Draft(
            entry.player,
            address,
            letters.topic_of(entry, int(tournament.starts_at.timestamp())),
            letters.subject_for(tournament, _("Reminder")),
            letters.write(letters.REMINDER, entry, answer=link(entry)),
        ),
    )
    for start in range(0, len(drafts), PLAYERS_A_STEP):
        some = drafts[start : start + PLAYERS_A_STEP]
        with step():
            outbox.post(tournament.club, letters.REMINDER, some, expires_at=tournament.starts_at)
