from functools import partial

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from salad_league.accounts.models import User
from salad_league.core.web.admin import ServiceAdmin, Values, action, link_to
from tournaments.entries.services import entries
from tournaments.models import Entry
from tournaments.money.services import set_paid
from tournaments.questions.admin import AnswerInline


@admin.register(Entry)
class EntryAdmin(ServiceAdmin[Entry]):
    list_display = [
        "player",
        link_to("tournament", _("tournament")),
        link_to("tournament__club", _("club")),
        "status",
        "paid",
        "position",
    ]
    list_select_related = ["player", "tournament__club"]
    scopes = ["tournament", "player"]
    list_filter = ["status", "paid"]
    search_fields = ["player__name", "tournament__name", "tournament__club__name", "=public_id"]
    ordering = ["-tournament", "position"]
    add_fields = ["tournament", "player"]
    fields = [*add_fields, "status", "paid", "position", "handicap", "public_id"]
    raw_id_fields = ["tournament", "player"]  # names repeat, and these pop-ups show the club
    inlines = [AnswerInline]
    actions = [
        action("check_in", entries.check_in, _("Check in")),
        action("withdraw", entries.withdraw, _("Withdraw")),
        action("tick_paid", partial(set_paid, paid=True), _("Tick as paid")),
        action("untick_paid", partial(set_paid, paid=False), _("Untick as paid")),
    ]

    def create(self, values: Values, by: User) -> Entry:
        return entries.enter_and_confirm(**values, by=by)
