"""Sends an organiser's message to everyone who has entered."""

from datetime import timedelta
from typing import cast

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.mail.services import outbox
from salad_league.clubs.models import Club
from salad_league.clubs.services import audit
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict
from salad_league.core.validation import assign
from tournaments.common.queries.entries import entries_of
from tournaments.models import Entry, Mailing, Message, Tournament
from tournaments.notifications.queries import entrants, recipients_of
from tournaments.notifications.services import letters, mailings

MESSAGE = "message"
MAILINGS = ("message.sent", "news.mailed", "spares.mailed")  # in the audit log
# Where anyone can found a club, these keep one from being used to send junk.
MAX_MESSAGES_A_DAY = 10
MAX_LETTERS_A_DAY = 4000


@transaction.atomic
def send_message(
    tournament: Tournament, subject: str, text: str, *, replies: bool = False, by: User | None
) -> Message:
    """Sends a message. With `replies`, entrants see the sender's address and can answer."""
    if not settings.MAIL_CONFIGURED:
        raise Conflict("no_mail", _("This site sends no mail. Use the list of those to phone."))
    club, message = lock(tournament.club), Message(tournament=tournament)
    assign(message, {"subject": subject, "text": text.strip()}, ("subject", "text"))
    readers = entrants(tournament)
    message.letters = mailings.count_letters(readers)
    if not message.letters:
        raise Conflict("nobody_to_mail", _("No entrant can be reached by mail. Phone them."))
    check_allowance(club, message.letters)
    message.save()
    mailing = Mailing(club=club, message=message, reply_to=by if replies else None)
    mailings.start(mailing, readers, write_to)
    audit.record(club, by, "message.sent", tournament, letters=message.letters)
    return message


def write_to(mailing: Mailing, players: list[int]) -> None:
    message = cast(Message, mailing.message)
    night = message.tournament

    def draft(entry: Entry, address: str) -> outbox.Draft:
        body = letters.write(MESSAGE, entry, text=message.text, replies=mailing.reply_to)
        topic = f"{night.public_id}:{message.public_id}"
        return outbox.Draft(entry.player, address, topic, message.subject, body)

    readers = recipients_of(night, entries_of(night).filter(player__in=players))
    outbox.post(night.club, MESSAGE, letters.drafts_for(readers, draft), reply_to=mailing.reply_to)


def write_the_rest(night: Tournament) -> None:
    """Writes all that is left of a night's messages, before the night is deleted with them."""
    for mailing in Mailing.objects.filter(message__in=night.messages.all()).select_for_update():
        write_to(mailing, mailing.players)


def check_allowance(club: Club, more: int) -> None:
    """Refuses a mailing past the club's limit for a day. The caller holds the club's lock."""
    # Counted in the audit log, which deleting a tournament or a post does not empty.
    today = club.audit_entries.filter(
        action__in=MAILINGS, created_at__gt=timezone.now() - timedelta(days=1)
    )
    sent = [data["letters"] for data in today.values_list("data", flat=True)]
    if len(sent) >= MAX_MESSAGES_A_DAY or sum(sent) + more > MAX_LETTERS_A_DAY:
        message = _("A club can send %(messages)d messages, or %(letters)d letters, in 24 hours.")
        limits = {"messages": MAX_MESSAGES_A_DAY, "letters": MAX_LETTERS_A_DAY}
        raise Conflict("too_many_messages", message % limits)
