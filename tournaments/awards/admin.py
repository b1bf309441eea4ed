from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from salad_league.accounts.models import User
from salad_league.core.web.admin import ServiceAdmin, Values, link_to
from tournaments.awards import services
from tournaments.models import Award


@admin.register(Award)
class AwardAdmin(ServiceAdmin[Award]):
    list_display = ["title", link_to("player", _("player")), link_to("season", _("season"))]
    list_select_related = ["player", "season"]
    scopes = ["season", "player"]
    search_fields = ["title", "player__name", "season__name"]
    add_fields = ["season", "title", "player"]
    fields = [*add_fields]
    readonly_fields = [*add_fields]
    raw_id_fields = ["season", "player"]

    def create(self, values: Values, by: User) -> Award:
        return services.add_award(**values, by=by)

    def remove(self, row: Award, by: User) -> None:
        services.remove_award(row, by=by)
