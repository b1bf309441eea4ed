from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.models import FormerId
from salad_league.core.web.admin import ReadOnlyAdmin, action, link_to
from tournaments.models import Claim, Merge
from tournaments.players.services import claims, merging


@admin.register(Claim)
class ClaimAdmin(ReadOnlyAdmin[Claim]):
    list_display = ["__str__", link_to("club", _("club")), "status", "created_at"]
    list_select_related = ["club", "player", "user"]
    scopes = ["club", "player", "user"]
    list_filter = ["status"]
    search_fields = ["player__name", "user__name", "user__email", "club__name"]
    fields = ["club", "player", "user", "note", "status", "created_at"]
    actions = [
        action("approve", claims.approve_claim, _("Approve")),
        action("decline", claims.decline_claim, _("Decline")),
        action("untie", claims.take_back_approval, _("Untie the account from the player")),
    ]


@admin.register(Merge)
class MergeAdmin(ReadOnlyAdmin[Merge]):
    """Lists merges. Merging needs its preview, so it is done on the club's own pages."""

    list_display = ["__str__", link_to("club", _("club")), "created_at", "undone_at"]
    list_select_related = ["club", "keep"]
    scopes = ["club", "keep"]
    search_fields = ["keep__name", "duplicate_name", "=duplicate_id", "club__name"]
    fields = [
        "club",
        "keep",
        "duplicate_name",
        "duplicate_id",
        "merged_by",
        "created_at",
        "undone_at",
    ]
    actions = [action("undo", merging.undo_merge, _("Undo"))]


@admin.register(FormerId)
class FormerIdAdmin(ReadOnlyAdmin[FormerId]):
    list_display = ["public_id", link_to("player", _("player"))]
    list_select_related = ["player"]
    scopes = ["player"]
    search_fields = ["=public_id", "player__name"]
    fields = ["public_id", "player"]
