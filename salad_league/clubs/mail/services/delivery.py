"""Hands letters to the mail server. Any number of workers may do so at once."""

import logging
import re
import smtplib
from contextlib import suppress
from datetime import timedelta
from email.header import Header
from urllib.parse import urlsplit

from django.conf import settings
from django.core import mail
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import F, Window
from django.db.models.functions import RowNumber
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.encoding import force_bytes

from salad_league.clubs.jobs import failures
from salad_league.clubs.mail.models import Contact, Letter
from salad_league.clubs.mail.services import allowances
from salad_league.core.addresses import absolute_url, site_url
from salad_league.core.text import tidy

logger = logging.getLogger(__name__)

BATCH = 50  # letters to a connection
# A worker that has not reported by then is taken for dead. RFC 5321's timeouts add up to this.
CLAIM = timedelta(minutes=30)
HELD_FOR = timedelta(minutes=15)  # before a letter's allowance is looked at again
FIRST_WAIT, MAX_WAIT = timedelta(minutes=1), timedelta(hours=4)
MAX_ATTEMPTS = 14  # about a day
JOB = "mail"  # its name among the failed work that an operator sees


def send_due() -> None:
    while settings.MAIL_CONFIGURED and (due := _next_batch()):
        _send_batch(due)


def _next_batch() -> list[Letter]:
    """Takes due letters from each club in turn, so that one club's mailing delays no other.

    An account's letters go first: someone is waiting at the sign-in page for each.
    """
    due = Letter.objects.filter(status=Letter.Status.WAITING, due_at__lte=timezone.now())
    turn = Window(RowNumber(), partition_by="mailbox__club", order_by=["due_at", "pk"])
    order = due.order_by(F("account").asc(nulls_last=True), turn, "pk").values_list("pk", flat=True)
    keys = list(order[:BATCH])
    found = due.select_related("mailbox__club", "reply_to").in_bulk(keys)
    return [found[key] for key in keys if key in found]


def _send_batch(letters: list[Letter]) -> None:
    connection, outage = mail.get_connection(), None
    for letter in filter(_claim, letters):
        if not _is_wanted(letter):
            _settle(letter, status=Letter.Status.DROPPED, body="")
        elif allowance := allowances.used_up(letter):
            _hold(letter, allowance)
        # A server that cannot be reached is tried once, and not once for each letter.
        elif outage := outage or _open(connection):
            _put_off(letter, outage)
        else:
            _send(letter, connection)
    _close(connection)


def _claim(letter: Letter) -> bool:
    """Takes the letter for this worker. Of those that have read the row, only one succeeds."""
    unchanged = Letter.objects.filter(
        pk=letter.pk, status=Letter.Status.WAITING, due_at=letter.due_at
    )
    letter.attempts, letter.due_at = letter.attempts + 1, timezone.now() + CLAIM
    return bool(unchanged.update(attempts=letter.attempts, due_at=letter.due_at))


def _is_wanted(letter: Letter) -> bool:
    if letter.expires_at and letter.expires_at <= timezone.now():
        return False
    declined = Contact.objects.filter(player=letter.player_id, wants_mail=False)
    return letter.mailbox is None or not (letter.mailbox.stopped or declined.exists())


def _hold(letter: Letter, allowance: allowances.Allowance) -> None:
    """Puts the letter off to a later day, without counting an attempt."""
    due_at = timezone.now() + HELD_FOR
    _settle(letter, attempts=letter.attempts - 1, due_at=due_at, error=allowance.refusal)
    if allowance.is_shared:
        failures.record(JOB, "", RuntimeError(allowance.refusal), HELD_FOR.total_seconds())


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
        _put_off(letter, failure)
        _close(connection)
    else:
        _settle(letter, status=Letter.Status.SENT, body="", error="")
        allowances.count(letter)
        failures.clear(JOB, "")


def _verdict(failure: Exception) -> int | None:
    """Returns the server's code for this letter, or None for a fault that the site can correct."""
    if isinstance(failure, smtplib.SMTPRecipientsRefused):
        [(code, reason)] = failure.recipients.values()
    elif isinstance(failure, smtplib.SMTPDataError):
        code, reason = failure.smtp_code, force_bytes(failure.smtp_error)
    else:  # an outage, a refused sender or password, or else a malformed address
        return None if isinstance(failure, OSError) else 553
    # RFC 3463 gives x.7.x to logins and relaying. Some servers say it only in words.
    status = re.match(rb"[45]\.(\d+)\.\d+", reason)
    is_policy = status[1] == b"7" if status else re.search(rb"(?i)relay|authenticat", reason)
    return None if is_policy else code


def _put_off(letter: Letter, failure: Exception) -> None:
    error, code = tidy(f"{type(failure).__name__}: {failure}")[:300], _verdict(failure)
    wait = min(FIRST_WAIT * 2 ** (letter.attempts - 1), MAX_WAIT)
    if code is None:
        failures.record(JOB, "", failure, wait.total_seconds())
    if (code or 0) >= 500 or letter.attempts >= MAX_ATTEMPTS:
        logger.warning("Letter %s has failed: %s", letter.public_id, type(failure).__name__)
        _settle(letter, status=Letter.Status.FAILED, error=error)
        allowances.count(letter)
    else:
        _settle(letter, due_at=timezone.now() + wait, error=error)


def _settle(letter: Letter, **outcome: object) -> None:
    Letter.objects.filter(pk=letter.pk).update(**outcome)


def _compose(letter: Letter) -> mail.EmailMessage:
    body = letter.body
    headers = {
        # The same on every attempt, so that a mailbox can tell a repeat.
        "Message-ID": f"<{letter.public_id}@{urlsplit(site_url()).hostname}>",
        "Auto-Submitted": "auto-generated",
    }
    if mailbox := letter.mailbox:
        stop = absolute_url(reverse("mail-stop", args=[mailbox.secret]))
        with translation.override(letter.language):
            footer = render_to_string(
                "notifications/footer.txt", {"club": mailbox.club, "stop": stop}
            )
        body += f"\n\n{footer}"
        headers["List-Unsubscribe"] = f"<{stop}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    reply_to = [letter.reply_to.email] if letter.reply_to else None
    subject = _as_text(letter.subject)
    return mail.EmailMessage(subject, body, to=[letter.to], reply_to=reply_to, headers=headers)


def _as_text(subject: str) -> str:
    """Encodes whatever looks like an encoded word, which a mail reader would otherwise decode."""
    return Header(subject, "utf-8").encode().replace("\n", "") if "=?" in subject else subject
