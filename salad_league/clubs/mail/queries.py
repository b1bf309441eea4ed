"""Looks up where a player can be reached, and what an address has said about it."""

from collections.abc import Collection, Iterable

from allauth.account.models import EmailAddress
from django.db.models import F
from django.utils import timezone

from salad_league.clubs.access import Access, access_to
from salad_league.clubs.mail.models import CalendarLink, Contact, Letter, Mailbox, MailCount
from salad_league.clubs.models import Club, Player
from salad_league.core.ids import digest

NEW_CLUB_A_DAY = 20


def address_digest(address: str) -> str:
    return digest(address.lower())


def contact_of(player: Player) -> Contact:
    """Returns the player's contact details, or a blank unsaved row if there are none."""
    return contacts_of([player])[player.pk]


def contacts_of(players: Collection[Player]) -> dict[int, Contact]:
    kept = {row.player_id: row for row in Contact.objects.filter(player__in=players)}
    return {player.pk: kept.get(player.pk) or Contact(player=player) for player in players}


def account_addresses(players: Collection[Player]) -> dict[int, str]:
    """Maps players to their accounts' verified addresses. Any other may be anybody's."""
    verified = EmailAddress.objects.filter(
        user__players__in=players, user__is_active=True, verified=True, email=F("user__email")
    )
    return dict(verified.values_list("user__players", "email"))


def account_languages(players: Collection[Player]) -> dict[int, str]:
    """Maps players to their accounts' languages, where one is set."""
    chosen = Player.objects.filter(pk__in=[player.pk for player in players], user__language__gt="")
    return dict(chosen.values_list("pk", "user__language"))


def address_of(player: Player) -> str:
    return account_addresses([player]).get(player.pk) or contact_of(player).email


def stopped_among(club: Club, addresses: Iterable[str]) -> set[str]:
    digests = {address: address_digest(address) for address in addresses}
    boxes = Mailbox.objects.filter(club=club, stopped=True, digest__in=digests.values())
    stopped = set(boxes.values_list("digest", flat=True))
    return {address for address, key in digests.items() if key in stopped}


def gets_mail(player: Player) -> bool:
    stopped = stopped_among(player.club, [address_of(player)])
    return contact_of(player).wants_mail and not stopped


def undelivered(players: Collection[Player]) -> set[int]:
    """Returns the players whose latest letter met an error, and has not gone since."""
    letters = Letter.objects.filter(player__in=players).order_by("pk")
    return {
        player for player, error in dict(letters.values_list("player", "error")).items() if error
    }


def held_back(club: Club) -> set[str]:
    """Returns the addresses of waiting letters for which a new club has no room today."""
    if club.is_trusted:
        return set()
    today = MailCount.objects.filter(day=timezone.now().date(), allowance=f"club:{club.pk}")
    room = max(NEW_CLUB_A_DAY - sum(today.values_list("letters", flat=True)), 0)
    waiting = Letter.objects.filter(mailbox__club=club, status=Letter.Status.WAITING)
    return set(waiting.order_by("due_at", "pk").values_list("to", flat=True)[room:])


def find_mailbox(secret: str) -> Mailbox | None:
    return Mailbox.objects.filter(secret=secret).select_related("club").first()


def calendar_link_of(access: Access) -> CalendarLink | None:
    if not (access.link or access.user):
        return None
    links = access.club.calendar_links
    return (
        links.filter(link=access.link) if access.link else links.filter(user=access.user)
    ).first()


def calendar_access(secret: str) -> Access | None:
    """Returns what the link's holder may see today, which may be less than when they got it."""
    found = (
        CalendarLink.objects.filter(digest=digest(secret)).exclude(user__is_active=False).first()
    )
    access = access_to(found.club, found.user, found.link) if found else None
    return access if access and access.sees_club else None
