"""What decided a round's seats: a plan made in advance, or a cut of the cards."""

from django.contrib import admin
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from salad_league.core.admin import ReadOnlyAdmin, link_to
from tournaments.models import AdvancePlan, CardCut
from tournaments.queries.advance import PlanLine, plan_by_name


@admin.register(AdvancePlan)
class AdvancePlanAdmin(ReadOnlyAdmin[AdvancePlan]):
    list_display = [
        "__str__",
        link_to("tournament__club", _("club")),
        "is_ready",
        "first_round",
        "repeats",
    ]
    list_select_related = ["tournament__club"]
    scopes = ["tournament"]
    list_filter = ["is_ready"]
    search_fields = ["tournament__name", "tournament__club__name"]
    fields = ["tournament", "is_ready", "first_round", "repeats", "tables"]
    readonly_fields = ["tables"]

    @admin.display(description=_("tables, round by round"))
    def tables(self, plan: AdvancePlan) -> str:
        lines = ((line.entry, _tables_of(line)) for line in plan_by_name(plan))
        return format_html_join("", "{}: {}<br>", lines) or self.get_empty_value_display()


def _tables_of(line: PlanLine) -> str:
    return ", ".join(str(seat[0]) if seat else gettext("bye") for seat in line.seats)


@admin.register(CardCut)
class CardCutAdmin(ReadOnlyAdmin[CardCut]):
    list_display = ["__str__", link_to("entry__tournament", _("tournament")), "round_number"]
    list_select_related = ["entry__player", "entry__tournament"]
    scopes = ["entry__tournament", "entry"]
    search_fields = ["entry__player__name", "entry__tournament__name"]
    fields = ["entry", "round_number", "card"]
