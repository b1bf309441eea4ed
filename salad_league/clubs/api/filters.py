"""Defines the filters that name something in the club, and those of the club's own lists."""

from collections.abc import Callable
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from salad_league.accounts.models import User
from salad_league.clubs.models import Club, Role
from salad_league.clubs.queries import group_by_id, players_by_id
from salad_league.core.api.fields import Choice, Text
from salad_league.core.api.filters import PeriodFilters, SearchFilters, Since, Until
from salad_league.core.api.paging import PageQuery


class PlayerId(Text):
    """Gives the player. A merged duplicate's id means the one who was kept."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        public_id = super().run_validation(data)
        return players_by_id(self.context["view"].club, [public_id], field=str(self.field_name))[0]


class GroupId(Text):
    """Gives the group."""

    def __init__(self) -> None:
        super().__init__(required=False, help_text="Only this group's players, ranked afresh.")

    def run_validation(self, data: Any = serializers.empty) -> Any:
        public_id = super().run_validation(data)
        return group_by_id(self.context["view"].club, public_id)


class RowId(Text):
    """Reads the id of one of the club's rows. It refuses any other, so a typo is no empty list."""

    def __init__(self, rows: Callable[[Club], QuerySet[Any]], **options: Any) -> None:
        super().__init__(required=False, **options)
        self.rows = rows

    def run_validation(self, data: Any = serializers.empty) -> Any:
        public_id = super().run_validation(data)
        rows = self.rows(self.context["view"].club)
        if not rows.filter(public_id=public_id).exists():
            message = _("This club has no %(thing)s with that id.")
            raise ValidationError(message % {"thing": rows.model._meta.verbose_name})
        return public_id


def _actors(club: Club) -> QuerySet[User]:
    members, past = club.memberships.values("user"), club.audit_entries.values("actor")
    return User.objects.filter(Q(pk__in=members) | Q(pk__in=past))


class ClubFilters(SearchFilters):
    mine = serializers.BooleanField(default=False, help_text="Only where you belong or play.")


class RoleFilters(PageQuery):
    role = Choice(Role.choices, required=False)


class MemberFilters(RoleFilters, SearchFilters):
    pass


class AuditFilters(PeriodFilters):
    action = Text(source="action__startswith", required=False, help_text="Or its beginning.")
    subject = Text(required=False, help_text="The id of what changed, which may be gone.")
    actor = RowId(_actors, source="actor__public_id", help_text="A user's id.")
    since = Since("created_at__date")
    until = Until("created_at__date")
