from django.contrib import admin

from salad_league.accounts.models import User
from salad_league.core.web.admin import ServiceAdmin
from tournaments.handicaps.services import set_handicaps
from tournaments.models import Handicap


@admin.register(Handicap)
class HandicapAdmin(ServiceAdmin[Handicap]):
    list_display = ["__str__", "other_game", "points"]
    list_select_related = ["player", "other_game"]
    scopes = ["player__club", "player"]
    search_fields = ["player__name"]
    fields = ["player", "other_game", "points"]
    readonly_fields = ["player", "other_game", "points"]

    def remove(self, row: Handicap, by: User) -> None:
        set_handicaps(row.player.club, row.other_game, {row.player: 0}, by=by)
