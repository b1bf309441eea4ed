from itertools import count

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils.text import slugify
from django.utils.translation import gettext as _

from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Membership, Role
from salad_league.clubs.queries import players_to_admit
from salad_league.clubs.services import audit
from salad_league.core.db.locking import lock
from salad_league.core.errors import Conflict
from salad_league.core.text import tidy
from salad_league.core.validation import assign

EDITABLE = (
    "name",
    "description",
    "town",
    "meets",
    "how_to_join",
    "is_public",
    "is_listed",
    "is_indexed",
    "time_zone",
    "language",
    "currency",
    "confirmation",
)


@transaction.atomic
def create_club(
    name: str, *, owner: User | None, slug: str = "", by: User | None = None, **settings: object
) -> Club:
    """Creates a club, making a slug from its name if need be. `by` is None at the command line."""
    club = Club(name=tidy(name), slug=slug or free_slug(name))
    club.is_trusted = by is None or by.is_superuser
    assign(club, settings, EDITABLE)
    try:
        club.save()
    except IntegrityError:
        message = _("Another club already has the short name “%(slug)s”.") % {"slug": club.slug}
        raise Conflict("slug_taken", message, field="slug") from None
    if owner:
        club.memberships.create(user=owner, role=Role.OWNER)
    audit.record(club, by or owner, "club.created")
    return club


@transaction.atomic
def update_club(club: Club, *, by: User | None, **changes: object) -> Club:
    if changed := assign(lock(club), changes, EDITABLE):
        club.save(update_fields=changed)
        renew_club(club)
        audit.record(club, by, "club.changed", fields=changed)
    if "is_public" in changed and not club.is_public:
        _admit_players(club, by)
    return club


@transaction.atomic
def set_trusted(club: Club, trusted: bool, *, by: User | None) -> None:
    """Lifts or restores the limit on a new club's mail. For the site's operators."""
    if lock(club).is_trusted != trusted:
        club.is_trusted = trusted
        club.save(update_fields=["is_trusted"])
        audit.record(club, by, "club.trusted" if trusted else "club.distrusted")


def renew_club(club: Club) -> None:
    """Raises the club's version, so that cached pages are redrawn. The caller holds its lock."""
    Club.objects.filter(pk=club.pk).update(version=F("version") + 1)


def _admit_players(club: Club, by: User | None) -> None:
    """Makes members of the players who have accounts, so that closing the club keeps them in."""
    accounts = [player.user for player in players_to_admit(club) if player.user]
    Membership.objects.bulk_create(Membership(club=club, user=user) for user in accounts)
    audit.record_each(club, by, "member.admitted", accounts)


def free_slug(name: str) -> str:
    stem = slugify(name)[:44].strip("-_") or "club"
    taken = set(Club.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    candidates = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(slug for slug in candidates if slug not in taken)
