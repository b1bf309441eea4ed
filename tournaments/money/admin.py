from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.admin import club_link
from salad_league.core.web.admin import ReadOnlyAdmin, link_to
from tournaments.models import LedgerRow
from tournaments.money.amounts import as_money


@admin.register(LedgerRow)
class LedgerRowAdmin(ReadOnlyAdmin[LedgerRow]):
    list_display = [
        *("created_at", club_link, "kind", "money", "note"),
        link_to("player", _("player")),
        link_to("tournament", _("tournament")),
    ]
    list_select_related = ["club", "player", "tournament"]
    scopes = ["club", "season", "tournament", "player"]
    list_filter = ["kind"]
    search_fields = ["note", "player__name", "tournament__name", "club__name", "=public_id"]
    fields = ["club", "tournament", "season", "player", "kind", "money", "note", "created_at"]

    @admin.display(description=_("amount"), ordering="amount")
    def money(self, row: LedgerRow) -> str:
        return as_money(row.amount, row.club.currency)
