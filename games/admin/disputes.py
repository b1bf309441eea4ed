from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from games.models import Dispute
from games.services import disputes
from games.services.log import Edit
from salad_league.accounts.models import User
from salad_league.core.admin import ReadOnlyAdmin, ReadOnlyInline, action, link_to


class DisputeInline(ReadOnlyInline[Dispute]):
    model = Dispute
    fields = ["kind", "status", "hand", "points", "note", "player", "created_at"]
    select_related = ["player"]
    show_change_link = True


def _set_aside(dispute: Dispute, *, by: User) -> None:
    disputes.settle(dispute, Edit(by), accept=False)


@admin.register(Dispute)
class DisputeAdmin(ReadOnlyAdmin[Dispute]):
    """Accepting one changes a score, so that is done on the site, with a preview and a reason."""

    list_display = [
        "__str__",
        link_to("game", _("game")),
        link_to("game__club", _("club")),
        "status",
        "hand",
        link_to("player", _("player")),
        "created_at",
    ]
    list_select_related = ["game__club", "player"]
    scopes = ["game__club", "game"]
    list_filter = ["status", "kind", "created_at"]
    search_fields = ["note", "player__name", "game__label", "game__club__name", "=public_id"]
    fields = ["game", "kind", "status", "hand", "writing", "points", "note", "player", "created_at"]
    actions = [action("set_aside", _set_aside, _("Set aside"))]
