"""Finds how each player can be reached, and who has to be phoned."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.mail import queries as mail
from salad_league.clubs.models import Club, Player
from salad_league.core.ids import digest
from salad_league.core.text import name_key
from tournaments.common.queries.entries import entries_of
from tournaments.models import Entry, GuestContact, Regular, Tournament


class Why(models.TextChoices):
    NO_MAIL = "no_mail", _("This site sends no mail")
    NO_ADDRESS = "no_address", _("No email address")
    UNCONFIRMED = "unconfirmed", _("Has not confirmed the address")
    OPTED_OUT = "opted_out", _("Wants no mail")
    UNDELIVERED = "undelivered", _("The latest mail did not go")


@dataclass(frozen=True)
class Reader:
    """Says how a player can be reached."""

    player: Player
    addresses: list[str]
    phone: str
    guest_phone: str  # typed by whoever registered the name
    why: Why | None  # why mail will not do
    language: str


@dataclass(frozen=True)
class Recipient(Reader):
    entry: Entry


def readers_of(
    club: Club, players: Sequence[Player], guests: Mapping[int, GuestContact] | None = None
) -> list[Reader]:
    """Finds how to reach each player. `guests` has what some gave when registering, by player."""
    guests = guests or {}
    contacts, accounts = mail.contacts_of(players), mail.account_addresses(players)
    given = [*accounts.values(), *(row.email for row in (*contacts.values(), *guests.values()))]
    stopped = mail.stopped_among(club, given)
    undelivered, held = mail.undelivered(players), mail.held_back(club)
    languages = mail.account_languages(players)

    def reader(player: Player) -> Reader:
        contact, guest = contacts[player.pk], guests.get(player.pk) or GuestContact()
        # A guest's address is added and never put first: it may be a stranger's.
        known = [accounts.get(player.pk) or contact.email, guest.confirmed and guest.email]
        known_once = {address.lower(): address for address in known if address}.values()
        addresses = [
            address for address in known_once if contact.wants_mail and address not in stopped
        ]
        if not settings.MAIL_CONFIGURED:
            why: Why | None = Why.NO_MAIL
        elif addresses:
            is_stuck = player.pk in undelivered or held.issuperset(addresses)
            why = Why.UNDELIVERED if is_stuck else None
        elif known_once:
            why = Why.OPTED_OUT
        else:
            why = Why.UNCONFIRMED if guest.email else Why.NO_ADDRESS
        guests_own = guest.language if guest.confirmed else ""
        language = languages.get(player.pk) or guests_own or club.language
        return Reader(player, addresses, contact.phone, guest.phone, why, language)

    return [reader(player) for player in players]


def recipients_of(tournament: Tournament, entries: Iterable[Entry]) -> list[Recipient]:
    entries = list(entries)
    given = {row.entry_id: row for row in GuestContact.objects.filter(entry__in=entries)}
    guests = {entry.player_id: given[entry.pk] for entry in entries if entry.pk in given}
    readers = readers_of(tournament.club, [entry.player for entry in entries], guests)
    return [
        Recipient(**vars(reader), entry=entry)
        for reader, entry in zip(readers, entries, strict=True)
    ]


def entrants(tournament: Tournament) -> list[Recipient]:
    """Lists by name those who have a place or are waiting for one."""
    entered = entries_of(tournament).exclude(status=Entry.Status.WITHDRAWN)
    return recipients_of(tournament, sorted(entered, key=lambda entry: name_key(str(entry))))


def listed_for(night: Tournament) -> set[int]:
    """Returns the keys of the players who are regulars or spares of a night's season."""
    rows = Regular.objects.filter(season__nights=night, season__nights__is_season_final=False)
    return set(rows.values_list("player", flat=True))


def to_phone(tournament: Tournament) -> list[Recipient]:
    return [recipient for recipient in entrants(tournament) if recipient.why]


def find_guest_contact(secret: str) -> GuestContact | None:
    found = GuestContact.objects.filter(digest=digest(secret))
    return found.select_related("entry__tournament__club").first()


def latest_guest_contact(player: Player) -> GuestContact | None:
    return GuestContact.objects.filter(entry__player=player).order_by("pk").last()
