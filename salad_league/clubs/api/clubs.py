from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from salad_league.accounts.api.base import Endpoint
from salad_league.clubs import queries
from salad_league.clubs.api.authentication import link_of
from salad_league.clubs.api.base import ClubEndpoint
from salad_league.clubs.api.filters import AuditFilters, ClubFilters
from salad_league.clubs.api.inputs import ClubInput, NewClubInput
from salad_league.clubs.api.serializers import (
    AuditEntrySerializer,
    ClubSerializer,
)
from salad_league.clubs.models import AuditEntry, Club, Role
from salad_league.clubs.services import clubs
from salad_league.core.api.filters import matching
from salad_league.core.api.operations import ANYONE, SIGNED_IN, listing, operation
from salad_league.core.errors import Forbidden


class ClubList(Endpoint):
    tag = "Clubs"

    def admit(self, needs: str) -> None:
        super().admit(needs)
        if self.request.method == "POST" and not queries.may_create_club(self.user):
            raise Forbidden("forbidden", _("On this site only operators create clubs."))

    @listing(ANYONE, of=ClubSerializer, filters=ClubFilters)
    def get(self, mine: bool, search: str = "") -> list[Club]:
        """List clubs.

        The public ones and your own, by name.
        """
        if link := link_of(self.request):
            own = Club.objects.filter(pk=link.player.club_id)
            return matching(own if mine else queries.visible_clubs(None) | own, search)
        visible = queries.clubs_of(self.user) if mine else queries.visible_clubs(self.visitor)
        return matching(visible, search)

    @operation(SIGNED_IN, takes=NewClubInput, gives=ClubSerializer, status=201)
    def post(self, name: str, **settings: Any) -> Club:
        """Create a club.

        You become its owner. A site may leave this to its operators.
        """
        return clubs.create_club(name, owner=self.user, by=self.user, **settings)


class ClubDetail(ClubEndpoint):
    tag = "Clubs"

    @operation(ANYONE, gives=ClubSerializer)
    def get(self) -> Club:
        """Get a club."""
        return self.club

    @operation(Role.OWNER, takes=ClubInput, gives=ClubSerializer)
    def patch(self, **changes: object) -> Club:
        """Change a club."""
        return clubs.update_club(self.club, by=self.user, **changes)


class AuditLog(ClubEndpoint):
    tag = "Clubs"

    @listing(Role.ORGANISER, of=AuditEntrySerializer, filters=AuditFilters)
    def get(self, **filters: object) -> QuerySet[AuditEntry]:
        """Read the audit log.

        The latest first.
        """
        return self.club.audit_entries.filter(**filters).select_related("actor").order_by("-pk")
