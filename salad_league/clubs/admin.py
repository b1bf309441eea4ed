from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import ForeignKeyRawIdWidget
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from salad_league.accounts.models import User
from salad_league.clubs.jobs import admin as job_admin  # noqa: F401 (Django finds them here)
from salad_league.clubs.mail import admin as mail_admin  # noqa: F401
from salad_league.clubs.models import (
    AuditEntry,
    Club,
    Invitation,
    Membership,
    Player,
    PlayerLink,
    Role,
)
from salad_league.clubs.services import clubs, links, members, players
from salad_league.core.web.admin import (
    ReadOnlyAdmin,
    ReadOnlyInline,
    ServiceAdmin,
    Values,
    action,
    link_to,
)

club_link = link_to("club", _("club"))


class ClubForm(forms.ModelForm[Club]):
    owner = forms.ModelChoiceField(
        User.objects.filter(is_active=True),
        label=_("Owner"),
        required=False,
        help_text=_("Leave empty to own it yourself."),
        widget=ForeignKeyRawIdWidget(Membership.user.field.remote_field, admin.site),
    )


class MembershipInline(ReadOnlyInline[Membership]):
    model = Membership
    fields = ["user", "role"]
    select_related = ["user"]
    show_change_link = True


@admin.register(Club)
class ClubAdmin(ServiceAdmin[Club]):
    list_display = ["name", "slug", "is_public", "is_trusted", "time_zone", "created_at"]
    list_filter = ["is_public", "is_trusted", "confirmation"]
    search_fields = ["name", "slug", "town"]
    ordering = ["name", "pk"]
    form = ClubForm
    add_fields = ["name", "slug", "owner", "description", "is_public", "confirmation", "time_zone"]
    fields = [*(name for name in add_fields if name != "owner"), "language", "town", "meets"]
    fields += ["how_to_join", "currency", "is_listed", "is_indexed", "is_trusted", "created_at"]
    readonly_fields = ["slug", "created_at"]
    inlines = [MembershipInline]

    def get_prepopulated_fields(self, request: HttpRequest, obj: Club | None = None) -> Any:
        return {} if obj else {"slug": ["name"]}

    def get_changeform_initial_data(self, request: HttpRequest) -> Any:
        return {"is_public": False, **super().get_changeform_initial_data(request)}

    def create(self, values: Values, by: User) -> Club:
        return clubs.create_club(owner=values.pop("owner") or by, by=by, **values)

    def update(self, row: Club, changes: Values, by: User) -> None:
        changes.pop("owner", None)  # only the add page asks; later, memberships say who owns it
        if "is_trusted" in changes:
            clubs.set_trusted(row, changes.pop("is_trusted"), by=by)
        clubs.update_club(row, by=by, **changes)


@admin.register(Membership)
class MembershipAdmin(ServiceAdmin[Membership]):
    """Shows memberships and adds none, since people join by invitation."""

    list_display = ["__str__", "user__email", club_link, "role"]
    list_select_related = ["club", "user"]
    scopes = ["club", "user"]
    list_filter = ["role"]
    search_fields = ["user__name", "user__email", "club__name"]
    fields = ["club", "user", "role"]
    readonly_fields = ["club", "user"]

    def update(self, row: Membership, changes: Values, by: User) -> None:
        if changes:
            members.change_role(row, Role(changes["role"]), by=by)

    def remove(self, row: Membership, by: User) -> None:
        members.remove_member(row, by=by)


@admin.register(Invitation)
class InvitationAdmin(ReadOnlyAdmin[Invitation]):
    list_display = ["__str__", link_to("player", _("player")), "created_by", "expires_at"]
    list_select_related = ["club", "player", "created_by"]
    scopes = ["club"]
    list_filter = ["role"]
    search_fields = ["club__name", "player__name", "=public_id"]
    fields = ["club", "role", "player", "created_by", "expires_at"]
    actions = [action("revoke", members.revoke_invitation, _("Revoke"))]


@admin.register(Player)
class PlayerAdmin(ServiceAdmin[Player]):
    list_display = ["name", "nickname", club_link, link_to("user", _("account")), "created_at"]
    list_select_related = ["club", "user"]
    scopes = ["club", "user"]
    list_filter = [("user", admin.EmptyFieldListFilter)]
    search_fields = ["name", "nickname", "club__name", "user__email", "=public_id"]
    add_fields = ["club", "name", "nickname"]
    fields = ["club", "name", "nickname", "user", "public_id", "created_at"]
    readonly_fields = ["club", "user", "public_id", "created_at"]
    autocomplete_fields = ["club"]

    def create(self, values: Values, by: User) -> Player:
        return players.add_player(**values, by=by)

    def update(self, row: Player, changes: Values, by: User) -> None:
        players.update_player(row, by=by, **changes)


def _revoke_links(link: PlayerLink, *, by: User) -> None:
    links.revoke_links(link.player, by=by)


@admin.register(PlayerLink)
class PlayerLinkAdmin(ReadOnlyAdmin[PlayerLink]):
    list_display = ["__str__", link_to("player__club", _("club")), "created_at"]
    list_select_related = ["player__club"]
    scopes = ["player__club", "player"]
    list_filter = ["created_at"]
    search_fields = ["player__name", "player__club__name"]
    fields = ["player", "created_at"]
    actions = [action("revoke", _revoke_links, _("Revoke all links of these players"))]


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnlyAdmin[AuditEntry]):
    list_display = ["created_at", club_link, link_to("actor", _("who")), "action", "subject"]
    list_select_related = ["club", "actor"]
    scopes = ["club", "actor"]
    list_filter = ["created_at", "action"]
    search_fields = ["=subject", "action", "actor__email", "club__name"]
    search_help_text = _("Search for the id of a game, player, entry or tournament.")
    fields = ["created_at", "club", "actor", "action", "subject", "data"]
