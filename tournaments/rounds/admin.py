from django.contrib import admin
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Seat
from salad_league.core.web.admin import ReadOnlyAdmin, ReadOnlyInline, action, link_to
from tournaments.common.queries.rounds import byes_of
from tournaments.models import AdvancePlan, CardCut, Place, Round, Table
from tournaments.rounds.queries.advance import PlanLine, plan_by_name
from tournaments.rounds.services import drafts, rounds


class TableInline(ReadOnlyInline[Table]):
    model = Table
    fields = ["number", "name", "players", "game", "game_status"]
    select_related = ["game"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        places = Prefetch("places", Place.objects.select_related("entry__player"))
        seats = Prefetch("game__seats", Seat.objects.select_related("player"))
        return super().get_queryset(request).prefetch_related(places, seats)

    @admin.display(description=_("players in seat order"))
    def players(self, table: Table) -> str:
        if table.game is None:
            return ", ".join(map(str, table.places.all()))
        stand_in = gettext("%(name)s (stand-in)")
        return ", ".join(
            str(seat) if seat.ranked else stand_in % {"name": seat}
            for seat in table.game.seats.all()
        )

    @admin.display(description=_("status"))
    def game_status(self, table: Table) -> str:
        return table.game.get_status_display() if table.game else self.get_empty_value_display()


@admin.register(Round)
class RoundAdmin(ReadOnlyAdmin[Round]):
    list_display = [
        "__str__",
        link_to("tournament", _("tournament")),
        link_to("tournament__club", _("club")),
        "status",
        "format",
        "repeats",
    ]
    list_select_related = ["tournament__club"]
    scopes = ["tournament"]
    list_filter = ["status", "format"]
    search_fields = ["tournament__name", "tournament__club__name"]
    fields = ["tournament", "number", "status", "format", "mix", "cut_size", "advance"]
    fields += ["repeats", "least_repeats", "follows_plan", "duplicate", "byes"]
    fields += ["starts_at", "play_by", "clock_ends_at", "clock_seconds_left"]
    readonly_fields = ["byes"]
    inlines = [TableInline]
    actions = [
        action("publish", rounds.publish_round, _("Publish")),
        action("take_back", rounds.take_back_round, _("Take back")),
        action("close", rounds.close_round, _("Close")),
        action("reseat", drafts.reseat_round, _("Seat the draft again")),
        action("discard", drafts.discard_round, _("Discard the draft")),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        return super().get_queryset(request).defer("outlook")  # large, and never shown

    @admin.display(description=_("byes"))
    def byes(self, round_: Round) -> str:
        return ", ".join(map(str, byes_of(round_))) or self.get_empty_value_display()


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
