from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from salad_league.accounts.models import User
from salad_league.core.web.admin import ReadOnlyAdmin, ReadOnlyInline, ServiceAdmin, Values, link_to
from tournaments.models import Regular, SpareAnswer, SpareCall
from tournaments.regulars.services import lists


@admin.register(Regular)
class RegularAdmin(ServiceAdmin[Regular]):
    list_display = ["__str__", link_to("season", _("season")), "is_spare"]
    list_select_related = ["player", "season"]
    scopes = ["season", "player"]
    list_filter = ["is_spare"]
    search_fields = ["player__name", "season__name"]
    fields = ["season", "player", "is_spare"]
    readonly_fields = ["season", "player", "is_spare"]
    raw_id_fields = ["season", "player"]

    def create(self, values: Values, by: User) -> Regular:
        season, player = values["season"], values["player"]
        lists.add(season, [player], as_spares=values["is_spare"], by=by)
        return Regular.objects.get(season=season, player=player)

    def remove(self, row: Regular, by: User) -> None:
        lists.remove(row.season, [row.player], from_spares=row.is_spare, by=by)


class SpareAnswerInline(ReadOnlyInline[SpareAnswer]):
    model = SpareAnswer
    fields = ["player", "coming", "asked_at"]
    select_related = ["player"]


@admin.register(SpareCall)
class SpareCallAdmin(ReadOnlyAdmin[SpareCall]):
    list_display = ["__str__", "target", "number"]
    list_select_related = ["tournament"]
    scopes = ["tournament"]
    search_fields = ["tournament__name"]
    fields = ["tournament", "target", "number"]
    inlines = [SpareAnswerInline]
