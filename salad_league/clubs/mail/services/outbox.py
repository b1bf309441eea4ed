"""Queues letters as rows, in the transaction of whatever they tell of.

Only the sweep sends them: a slow mail server would hold a task's thread for minutes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.mail.models import Letter, Mailbox, MailCount
from salad_league.clubs.mail.queries import address_digest
from salad_league.clubs.models import Club, Player
from salad_league.clubs.services import audit
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict
from salad_league.core.text import tidy
from salad_league.core.web.languages import current_language

RETENTION = timedelta(days=30)
ACCOUNT = "account"
ACCOUNT_LETTERS_LAST = timedelta(days=3)  # as long as the links in them


@dataclass(frozen=True)
class Draft:
    player: Player
    to: str
    topic: str  # an address gets one letter of a kind on a topic
    subject: str
    body: str
    language: str = field(default_factory=current_language)  # the one it is being written in


@transaction.atomic
def post(
    club: Club,
    kind: str,
    drafts: Sequence[Draft],
    *,
    due_at: datetime | None = None,
    expires_at: datetime | None = None,
    reply_to: User | None = None,
) -> int:
    """Queues letters, except to addresses that opted out. Returns how many addresses get one."""
    if not (settings.MAIL_CONFIGURED and drafts):
        return 0
    digests = sorted({address_digest(draft.to) for draft in drafts})  # one order, so no deadlock
    fresh = [Mailbox(club=club, digest=key) for key in digests]
    Mailbox.objects.bulk_create(fresh, ignore_conflicts=True)
    willing = Mailbox.objects.filter(club=club, digest__in=digests, stopped=False)
    boxes = {box.digest: box for box in willing}
    letters = [
        Letter(
            mailbox=boxes[key],
            player=draft.player,
            kind=kind,
            topic=draft.topic,
            to=draft.to,
            reply_to=reply_to,
            subject=tidy(f"[{club.name}] {draft.subject}"),
            body=draft.body,
            language=draft.language,
            due_at=due_at or timezone.now(),
            expires_at=expires_at,
        )
        for draft in drafts
        if (key := address_digest(draft.to)) in boxes
    ]
    Letter.objects.bulk_create(letters, ignore_conflicts=True)
    return len(boxes)


def post_to_account(account: User, to: str, subject: str, body: str) -> None:
    """Queues a code, a reset or a confirmation, which no club's opt-out stops."""
    Letter.objects.create(
        account=account,
        kind=ACCOUNT,
        to=to,
        subject=tidy(subject),
        body=body,
        language=current_language(),
        expires_at=timezone.now() + ACCOUNT_LETTERS_LAST,
    )


@transaction.atomic
def retry(letter: Letter, *, by: User | None) -> None:
    """Gives a failed letter all its attempts again."""
    if lock(letter).status != Letter.Status.FAILED:
        raise Conflict("not_failed", _("Only a letter that has failed can be sent again."))
    letter.status, letter.attempts, letter.due_at = Letter.Status.WAITING, 0, timezone.now()
    letter.save(update_fields=["status", "attempts", "due_at"])
    if letter.mailbox:
        audit.record(letter.mailbox.club, by, "mail.retried", letter)


def purge_old_letters() -> None:
    Letter.objects.filter(created_at__lt=timezone.now() - RETENTION).delete()
    MailCount.objects.filter(day__lt=timezone.now().date()).delete()
