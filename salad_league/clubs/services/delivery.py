"""Hands letters to the mail server. Any number of workers may do so at once."""

import logging
import smtplib
from contextlib import suppress
from datetime import timedelta
from email.header import Header
from urllib.parse import urlsplit

from django.conf import settings
from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation

from salad_league.clubs.mail_models import Contact, Letter
from salad_league.core.addresses import absolute_url, site_url
from salad_league.core.text import tidy

logger = logging.getLogger(__name__)

BATCH = 50  # letters to a connection
CLAIM = timedelta(minutes=10)  # after which a worker that has not reported is taken for dead
FIRST_WAIT, LONGEST_WAIT = timedelta(minutes=1), timedelta(hours=4)
MOST_ATTEMPTS = 14  # about a day


def send_due() -> None:
    waiting = Letter.objects.filter(status=Letter.Status.WAITING).order_by("due_at", "pk")
    waiting = waiting.select_related("mailbox__club", "reply_to")
    while settings.MAIL_CONFIGURED and (due := waiting.filter(due_at__lte=timezone.now())[:BATCH]):
        _send_batch(list(due))


def _send_batch(letters: list[Letter]) -> None:
    connection, outage = mail.get_connection(), None
    for letter in filter(_claim, letters):
        if not _is_wanted(letter):
            _settle(letter, status=Letter.Status.DROPPED, body="")
        # A server that cannot be reached is tried once, and not once for each letter.
        elif outage := outage or _open(connection):
            _put_off(letter, outage, for_good=False)
        else:
            _send(letter, connection)
    _close(connection)


def _claim(letter: Letter) -> bool:
    """Of the workers that have read this row, one changes it."""
    unchanged = Letter.objects.filter(
        pk=letter.pk, status=Letter.Status.WAITING, due_at=letter.due_at
    )
    letter.attempts, letter.due_at = letter.attempts + 1, timezone.now() + CLAIM
    return bool(unchanged.update(attempts=letter.attempts, due_at=letter.due_at))


def _is_wanted(letter: Letter) -> bool:
    expired = letter.expires_at and letter.expires_at <= timezone.now()
    declined = Contact.objects.filter(player=letter.player_id, wants_mail=False)
    return not (expired or letter.mailbox.stopped or declined.exists())


def _open(connection: BaseEmailBackend) -> OSError | None:
    try:
        connection.open()
    except OSError as failure:
        return failure
    return None


def _close(connection: BaseEmailBackend) -> None:
    with suppress(OSError):
        connection.close()


def _send(letter: Letter, connection: BaseEmailBackend) -> None:
    try:
        connection.send_messages([_compose(letter)])
    except (OSError, ValueError) as failure:  # smtplib's errors, and a malformed address
        _put_off(letter, failure, for_good=_is_final(failure))
        _close(connection)
    else:
        _settle(letter, status=Letter.Status.SENT, body="", error="")


def _is_final(failure: Exception) -> bool:
    """A refused sender or password is the site's fault, and may be mended in time."""
    if isinstance(failure, smtplib.SMTPRecipientsRefused):
        return all(code >= 500 for code, _reason in failure.recipients.values())
    if isinstance(failure, smtplib.SMTPDataError):
        return failure.smtp_code >= 500
    return not isinstance(failure, OSError)


def _put_off(letter: Letter, failure: Exception, *, for_good: bool) -> None:
    error = tidy(f"{type(failure).__name__}: {failure}")[:300]
    if for_good or letter.attempts >= MOST_ATTEMPTS:
        logger.warning("Letter %s has failed: %s", letter.public_id, type(failure).__name__)
        _settle(letter, status=Letter.Status.FAILED, error=error)
    else:
        wait = min(FIRST_WAIT * 2 ** (letter.attempts - 1), LONGEST_WAIT)
        _settle(letter, due_at=timezone.now() + wait, error=error)


def _settle(letter: Letter, **outcome: object) -> None:
    Letter.objects.filter(pk=letter.pk).update(**outcome)


def _compose(letter: Letter) -> mail.EmailMessage:
    stop = absolute_url(reverse("mail-stop", args=[letter.mailbox.secret]))
    with translation.override(letter.language):
        footer = render_to_string("mail/footer.txt", {"club": letter.mailbox.club, "stop": stop})
    return mail.EmailMessage(
        _as_text(letter.subject),
        f"{letter.body}\n\n{footer}",
        to=[letter.to],
        reply_to=[letter.reply_to.email] if letter.reply_to else None,
        headers={
            # The same on every attempt, so that a mailbox can tell a repeat.
            "Message-ID": f"<{letter.public_id}@{urlsplit(site_url()).hostname}>",
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )


def _as_text(subject: str) -> str:
    """What looks like an encoded word is itself encoded, or a mail reader would decode it."""
    return Header(subject, "utf-8").encode().replace("\n", "") if "=?" in subject else subject
