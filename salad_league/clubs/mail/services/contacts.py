"""Changes phone numbers, addresses and opting out."""

from django.db import transaction
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.mail.models import Contact, Letter, Mailbox
from salad_league.clubs.mail.queries import (
    account_addresses,
    address_digest,
    address_of,
    contact_of,
    stopped_among,
)
from salad_league.clubs.models import Player
from salad_league.clubs.services import audit
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict
from salad_league.core.validation import assign


@transaction.atomic
def keep_contact(player: Player, *, by: User | None, **details: object) -> Contact:
    """Saves contact details for an organiser, who has no say in whether mail is wanted."""
    return _change(player, details, ("email", "phone"), by)


@transaction.atomic
def change_own_contact(player: Player, *, by: User | None, **choices: object) -> Contact:
    """Saves a player's own details. Nobody can point the club's mail at an address from here."""
    if choices.get("wants_mail"):
        _resume_address(player, by)
    return _change(player, choices, ("phone", "wants_mail", "shared_with_table"), by)


@transaction.atomic
def set_stopped(mailbox: Mailbox, stopped: bool) -> None:
    """Stops or resumes the club's mail to an address, for whoever holds the link in a letter."""
    if lock(mailbox).stopped != stopped:
        mailbox.stopped = stopped
        mailbox.save(update_fields=["stopped"])
        audit.record(mailbox.club, None, "mail.stopped" if stopped else "mail.resumed", mailbox)


def _change(
    player: Player, changes: dict[str, object], allowed: tuple[str, ...], by: User | None
) -> Contact:
    contact = contact_of(lock(player))
    if player.anonymised_at:
        raise Conflict("anonymised", _("An anonymised player has no contact details."))
    former = contact.email
    if changed := assign(contact, changes, allowed):
        contact.save()
        audit.record(player.club, by, "contact.changed", player, fields=changed)
    if "email" in changed:  # it may have been mistyped
        player.letters.filter(to=former).exclude(status=Letter.Status.SENT).delete()
    return contact


def _resume_address(player: Player, by: User | None) -> None:
    # An organiser can act as any player, by a private link, and must not undo an opt-out.
    if not stopped_among(player.club, [address := address_of(player)]):
        return
    if not (by and by.pk == player.user_id and account_addresses([player])):
        message = _("Mail was stopped by the link in a letter. The same link starts it again.")
        raise Conflict("address_stopped", message, field="wants_mail")
    set_stopped(Mailbox.objects.get(club=player.club, digest=address_digest(address)), False)
