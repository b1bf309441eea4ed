"""Issues secret calendar addresses, since a calendar program cannot sign in."""

from dataclasses import dataclass

from django.db import transaction
from django.urls import reverse

from salad_league.accounts.models import User
from salad_league.clubs.access import Access, LoginNeeded
from salad_league.clubs.mail.models import CalendarLink
from salad_league.clubs.mail.queries import calendar_link_of
from salad_league.clubs.services import audit
from salad_league.core.addresses import absolute_url
from salad_league.core.db.locking import lock
from salad_league.core.ids import digest, new_secret


@dataclass(frozen=True)
class Feeds:
    """Carries new calendar addresses. Their secret cannot be had again."""

    secret: str

    @property
    def player_url(self) -> str:
        return absolute_url(reverse("calendar-own", args=[self.secret]))

    @property
    def club_url(self) -> str:
        return absolute_url(reverse("calendar-members", args=[self.secret]))


@transaction.atomic
def issue(access: Access) -> Feeds:
    """Issues the visitor's calendar addresses. Their earlier ones stop working."""
    if not (access.link or access.user):
        raise LoginNeeded
    club, secret = lock(access.club), new_secret()
    if earlier := calendar_link_of(access):
        earlier.delete()
    user = None if access.link else access.user
    issued = club.calendar_links.create(user=user, link=access.link, digest=digest(secret))
    audit.record(club, access.user, "calendar.issued", issued)
    return Feeds(secret)


@transaction.atomic
def revoke(link: CalendarLink, *, by: User | None) -> None:
    audit.record(link.club, by, "calendar.revoked", link)
    link.delete()
