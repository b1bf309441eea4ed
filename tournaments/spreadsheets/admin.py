from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from salad_league.core.web.admin import ReadOnlyAdmin, ReadOnlyInline, action, link_to
from tournaments.models import Alias, Import
from tournaments.spreadsheets.services import imports


class AliasInline(ReadOnlyInline[Alias]):
    model = Alias
    fields = ["name", "player"]
    select_related = ["player"]


@admin.register(Import)
class ImportAdmin(ReadOnlyAdmin[Import]):
    """Lists imports. One needs its preview, so it is started on the club's own pages."""

    list_display = [
        "__str__",
        link_to("club", _("club")),
        "status",
        "games",
        "players",
        "created_at",
    ]
    list_select_related = ["club"]
    scopes = ["club"]
    list_filter = ["status", "kind"]
    search_fields = ["file_name", "=public_id", "club__name"]
    fields = [
        *("club", "kind", "file_name", "status", "undo_failed", "games", "players"),
        *("created_by", "created_at", "stored_at"),
    ]
    inlines = [AliasInline]
    actions = [
        action("undo", imports.undo_import, _("Undo")),
        action("discard", imports.discard_import, _("Discard the waiting file")),
    ]
