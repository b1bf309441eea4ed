from django import forms
from django.contrib import admin
from django.db.models import JSONField
from django.utils.translation import gettext_lazy as _

from salad_league.accounts.models import User
from salad_league.clubs.admin import club_link
from salad_league.core.web.admin import (
    ReadOnlyAdmin,
    ReadOnlyInline,
    ServiceAdmin,
    Values,
    action,
    link_to,
)
from tournaments.groups.admin import LeagueAdminForm
from tournaments.models import Season, SeasonLine, SeasonRevision, Tournament
from tournaments.seasons.services import seasons


class NightInline(ReadOnlyInline[Tournament]):
    model = Tournament
    fields = ["name", "starts_at", "status", "is_season_final"]
    ordering = ["starts_at"]
    show_change_link = True


@admin.register(Season)
class SeasonAdmin(ServiceAdmin[Season]):
    list_display = ["name", club_link, "method", "is_closed"]
    list_select_related = ["club"]
    scopes = ["club"]
    list_filter = ["is_closed", "method"]
    search_fields = ["name", "club__name", "=public_id"]
    form = LeagueAdminForm
    formfield_overrides = {JSONField: {"widget": forms.TextInput({"class": "vTextField"})}}
    readonly_fields = ["club", "is_closed", "ruleset", "other_game", "public_id"]
    fields = [*seasons.EDITABLE, *readonly_fields]
    inlines = [NightInline]
    actions = [
        action("close", seasons.close_season, _("Close")),
        action("reopen", seasons.reopen_season, _("Reopen")),
    ]

    def update(self, row: Season, changes: Values, by: User) -> None:
        seasons.update_season(row, by=by, **changes)

    def remove(self, row: Season, by: User) -> None:
        seasons.delete_season(row, by=by)


class LineInline(ReadOnlyInline[SeasonLine]):
    model = SeasonLine
    fields = ["rank", "player", "is_champion"]
    select_related = ["player"]


@admin.register(SeasonRevision)
class SeasonRevisionAdmin(ReadOnlyAdmin[SeasonRevision]):
    list_display = ["number", link_to("season", _("season")), "reason", "created_at"]
    list_select_related = ["season"]
    scopes = ["season"]
    search_fields = ["season__name", "reason"]
    fields = ["season", "number", "reason", "created_by", "created_at"]
    inlines = [LineInline]
