"""Stores and confirms the address and number that a guest types, which may be anybody's."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from salad_league.clubs.mail.models import Letter, Mailbox
from salad_league.clubs.mail.queries import address_digest
from salad_league.clubs.mail.services import outbox
from salad_league.clubs.services import audit
from salad_league.core.addresses import absolute_url
from salad_league.core.db.locking import lock
from salad_league.core.errors import Invalid
from salad_league.core.ids import digest, new_secret
from salad_league.core.validation import assign
from salad_league.core.web.languages import current_language
from tournaments.common.queries.entries import over_since
from tournaments.models import Entry, GuestContact
from tournaments.notifications.services import letters

CHECK = "address_check"
MAX_TO_AN_ADDRESS_A_DAY = 3  # from all clubs together
MAX_FROM_A_CLUB_A_DAY = 100
MAX_ENTRIES_AN_ADDRESS = 4  # in one night, without asking: a family, and no flood
KEPT_AFTER_THE_NIGHT = timedelta(days=30)


def note_contact(entry: Entry, *, email: str, phone: str) -> None:
    """Stores what a guest typed. The caller holds the tournament's lock."""
    if email and not settings.MAIL_CONFIGURED:
        raise Invalid("no_mail", _("This site sends no mail. Leave it out."), field="email")
    if not (email or phone):
        return
    contact = GuestContact(entry=entry, language=current_language())
    assign(contact, {"email": email, "phone": phone}, ("email", "phone"))
    contact.confirmed = bool(contact.email) and _is_confirmed(contact)
    if contact.email and not contact.confirmed and letters.is_ahead(entry.tournament):
        _ask(contact)
    contact.save()


@transaction.atomic
def confirm_address(contact: GuestContact) -> None:
    """Confirms the address for the whole club. It gives no hold on the entry or the player."""
    club = lock(contact.entry.tournament.club)
    if lock(contact).confirmed:
        return
    contact.confirmed = True
    same = GuestContact.objects.filter(entry__tournament__club=club, email__iexact=contact.email)
    same.filter(~Q(digest="") | Q(entry__player=contact.entry.player)).update(confirmed=True)
    mailbox = Mailbox.objects.filter(club=club, digest=address_digest(contact.email))
    mailbox.update(confirmed=True)
    unsent = Letter.objects.filter(mailbox__in=mailbox, kind=CHECK, status=Letter.Status.WAITING)
    unsent.update(expires_at=timezone.now())
    audit.record(club, None, "entry.address_confirmed", contact.entry)


def purge_old_contacts() -> None:
    long_ago = timezone.now() - KEPT_AFTER_THE_NIGHT
    GuestContact.objects.filter(entry__tournament__in=over_since(long_ago)).delete()


def _is_confirmed(contact: GuestContact) -> bool:
    night = contact.entry.tournament
    mailbox = Mailbox.objects.filter(club=night.club, digest=address_digest(contact.email))
    tonight = GuestContact.objects.filter(entry__tournament=night, email__iexact=contact.email)
    return mailbox.filter(confirmed=True).exists() and tonight.count() < MAX_ENTRIES_AN_ADDRESS


def _ask(contact: GuestContact) -> None:
    """Sends one letter, with no word that the guest typed. Past a limit, the entry goes without."""
    entry, tournament, inbox = contact.entry, contact.entry.tournament, _inbox(contact.email)
    today = Letter.objects.filter(kind=CHECK, created_at__gt=timezone.now() - timedelta(days=1))
    if (
        today.filter(topic__endswith=inbox).count() >= MAX_TO_AN_ADDRESS_A_DAY
        or today.filter(mailbox__club=tournament.club).count() >= MAX_FROM_A_CLUB_A_DAY
    ):
        return
    secret = new_secret()
    contact.digest = digest(secret)
    draft = outbox.Draft(
        entry.player,
        contact.email,
        letters.topic_of(entry, f"{entry.position}:{inbox}"),
        letters.subject_for(tournament, _("Confirm your address")),
        letters.write(CHECK, entry, link=absolute_url(reverse("mail-confirm", args=[secret]))),
    )
    outbox.post(tournament.club, CHECK, [draft], expires_at=tournament.starts_at)


def _inbox(address: str) -> str:
    """Folds together the spellings that mail providers deliver to one person."""
    name, _at, domain = address.lower().rpartition("@")
    return digest(f"{name.partition('+')[0].replace('.', '')}@{domain}")[:32]
