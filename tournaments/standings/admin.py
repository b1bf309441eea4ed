from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from salad_league.accounts.models import User
from salad_league.core.web.admin import ServiceAdmin, Values, link_to
from tournaments.models import Penalty
from tournaments.standings import services


@admin.register(Penalty)
class PenaltyAdmin(ServiceAdmin[Penalty]):
    list_display = [
        "__str__",
        link_to("entry__tournament", _("tournament")),
        "reason",
        "created_at",
    ]
    list_select_related = ["entry__player", "entry__tournament"]
    scopes = ["entry__tournament", "entry"]
    search_fields = ["entry__player__name", "entry__tournament__name", "reason"]
    add_fields = ["entry", "points", "reason"]
    fields = [*add_fields, "created_at"]
    raw_id_fields = ["entry"]

    def create(self, values: Values, by: User) -> Penalty:
        return services.add_penalty(**values, by=by)

    def remove(self, row: Penalty, by: User) -> None:
        services.remove_penalty(row, by=by)
