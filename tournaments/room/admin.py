from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import ForeignKeyRawIdWidget
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from salad_league.accounts.models import User
from salad_league.clubs.models import Player
from salad_league.core.errors import Invalid
from salad_league.core.web.admin import ServiceAdmin, Values, link_to
from tournaments.models import RoomTable, Wish
from tournaments.models.tournament import MAX_TABLES
from tournaments.room import services


@admin.register(RoomTable)
class RoomTableAdmin(ServiceAdmin[RoomTable]):
    list_display = ["__str__", link_to("tournament", _("tournament")), "name", "in_use"]
    list_select_related = ["tournament"]
    scopes = ["tournament"]
    list_filter = ["in_use"]
    search_fields = ["name", "tournament__name", "tournament__club__name"]
    ordering = ["-tournament", "number"]
    fields = ["tournament", "number", "name", "in_use"]
    readonly_fields = ["tournament", "number"]
    raw_id_fields = ["tournament"]

    def create(self, values: Values, by: User) -> RoomTable:
        return _require_row(services.set_table(**values, by=by))

    def update(self, row: RoomTable, changes: Values, by: User) -> None:
        _require_row(services.set_table(row.tournament, row.number, by=by, **changes))

    def remove(self, row: RoomTable, by: User) -> None:
        services.set_table(row.tournament, row.number, by=by, name="", in_use=True)


def _require_row(table: RoomTable) -> RoomTable:
    """Refuses an ordinary table, which has no row and so no page to come back to."""
    if table.in_use and not table.name:
        message = gettext("Name it, or take it out of use. Deleting makes it an ordinary table.")
        raise Invalid("ordinary_table", message, field="name")
    return table


class WishForm(forms.ModelForm[Wish]):
    # Not the model's fields, whose constraints would refuse what the services put in order.
    table = forms.IntegerField(
        label=_("Always at table"), min_value=1, max_value=MAX_TABLES, required=False
    )
    other = forms.ModelChoiceField(
        Player.objects.all(),
        label=_("Or apart from"),
        required=False,
        widget=ForeignKeyRawIdWidget(Wish.apart_from.field.remote_field, admin.site),
    )


@admin.register(Wish)
class WishAdmin(ServiceAdmin[Wish]):
    list_display = ["__str__", link_to("player__club", _("club"))]
    list_select_related = ["player__club", "apart_from"]
    scopes = ["player__club"]
    search_fields = ["player__name", "apart_from__name", "player__club__name", "=public_id"]
    form = WishForm
    add_fields = ["player", "table", "other"]
    fields = ["player", "table_number", "apart_from", "public_id"]
    raw_id_fields = ["player"]

    def create(self, values: Values, by: User) -> Wish:
        player, table, other = values["player"], values["table"], values["other"]
        if bool(table) == bool(other):
            raise Invalid("invalid", gettext("Give either a table or another player."))
        if table:
            return services.fix_table(player, table, by=by)
        return services.keep_apart(player, other, by=by)

    def remove(self, row: Wish, by: User) -> None:
        services.remove_wish(row, by=by)
