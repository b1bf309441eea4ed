from typing import Any

from django import forms
from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from salad_league.accounts.models import User
from salad_league.clubs.admin import club_link
from salad_league.clubs.models import Group, GroupMember
from salad_league.core.web.admin import ReadOnlyAdmin, ReadOnlyInline, ServiceAdmin, Values, link_to
from tournaments.groups import services
from tournaments.models import FrozenGroup, FrozenMember


class LeagueAdminForm(forms.ModelForm[Any]):
    """Edits a night's or a season's lists of groups. Django reads an empty list as no value."""

    def clean_divisions(self) -> object:
        return self.cleaned_data["divisions"] or []

    def clean_teams(self) -> object:
        return self.cleaned_data["teams"] or []


@admin.register(Group)
class GroupAdmin(ServiceAdmin[Group]):
    list_display = ["name", club_link, "public_id"]
    list_select_related = ["club"]
    scopes = ["club"]
    search_fields = ["name", "club__name", "=public_id"]
    add_fields = ["club", "name"]
    fields = [*add_fields, "public_id"]
    readonly_fields = ["club", "public_id"]
    autocomplete_fields = ["club"]

    def create(self, values: Values, by: User) -> Group:
        return services.create_group(**values, by=by)

    def update(self, row: Group, changes: Values, by: User) -> None:
        services.rename_group(row, changes.get("name", row.name), by=by)

    def remove(self, row: Group, by: User) -> None:
        services.delete_group(row, by=by)


@admin.register(GroupMember)
class GroupMemberAdmin(ServiceAdmin[GroupMember]):
    list_display = ["__str__", link_to("group", _("group"))]
    list_select_related = ["player", "group"]
    scopes = ["group", "player"]
    search_fields = ["player__name", "group__name"]
    fields = ["group", "player"]
    readonly_fields = ["group", "player"]
    raw_id_fields = ["group", "player"]

    def create(self, values: Values, by: User) -> GroupMember:
        services.add_players(values["group"], [values["player"]], by=by)
        return GroupMember.objects.get(**values)

    def remove(self, row: GroupMember, by: User) -> None:
        services.remove_players(row.group, [row.player], by=by)


class FrozenMemberInline(ReadOnlyInline[FrozenMember]):
    model = FrozenMember
    fields = ["player"]
    select_related = ["player"]


@admin.register(FrozenGroup)
class FrozenGroupAdmin(ReadOnlyAdmin[FrozenGroup]):
    list_display = ["name", link_to("tournament", _("tournament")), link_to("season", _("season"))]
    list_select_related = ["tournament", "season"]
    scopes = ["tournament", "season"]
    search_fields = ["name", "=group_public_id"]
    fields = ["name", "group_public_id", "tournament", "season"]
    inlines = [FrozenMemberInline]
