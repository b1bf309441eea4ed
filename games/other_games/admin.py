from django.contrib import admin

from games.models import OtherGame
from games.other_games import services
from salad_league.accounts.models import User
from salad_league.clubs.admin import club_link
from salad_league.core.web.admin import ServiceAdmin, Values


@admin.register(OtherGame)
class OtherGameAdmin(ServiceAdmin[OtherGame]):
    list_display = ["name", club_link, "high_wins", "total", "retired"]
    list_select_related = ["club"]
    scopes = ["club"]
    search_fields = ["name", "club__name", "=public_id"]
    autocomplete_fields = ["club"]
    add_fields = ["club", "name", "high_wins", "total"]
    fields = ["club", *services.EDITABLE, "system", "k", "scale", "gap", "public_id"]
    readonly_fields = ["club", "system", "k", "scale", "gap", "public_id"]

    def create(self, values: Values, by: User) -> OtherGame:
        return services.create_other_game(by=by, **values)

    def update(self, row: OtherGame, changes: Values, by: User) -> None:
        services.update_other_game(row, by=by, **changes)

    def remove(self, row: OtherGame, by: User) -> None:
        services.delete_other_game(row, by=by)
