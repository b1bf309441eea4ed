from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.admin.disputes import DisputeInline
from games.engine.house import name_of
from games.models import Game, GameEvent, Result, Ruleset, Seat
from games.queries.games import scores_of, with_scores
from games.queries.online_sealing import sealed_duplicates
from salad_league.clubs.admin import club_link
from salad_league.core.admin import ReadOnlyAdmin, ReadOnlyInline


class SeatInline(ReadOnlyInline[Seat]):
    model = Seat
    fields = ["seat", "player", "name", "bot"]
    select_related = ["player"]

    @admin.display(description=_("seat"))
    def seat(self, seat: Seat) -> int:
        return seat.position + 1


class ResultInline(ReadOnlyInline[Result]):
    model = Result
    fields = [
        "revision",
        "status",
        "totals",
        "source",
        "overruled",
        "reason",
        "entered_by",
        "created_at",
    ]
    select_related = ["entered_by"]


class EventInline(ReadOnlyInline[GameEvent]):
    model = GameEvent
    fields = [
        "sequence",
        "kind",
        "data",
        "reason",
        "actor",
        "at_table",
        "player",
        "own_game",
        "created_at",
    ]
    select_related = ["actor", "player"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[GameEvent]:
        events = super().get_queryset(request)
        return events.exclude(game__in=sealed_duplicates(), data__has_key="hand")


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin[Game]):
    list_display = ["__str__", club_link, "played_on", "status", "scores"]
    scopes = ["club", "seats__player", "ruleset"]
    list_filter = ["status", "mode", "results__overruled", ("club", admin.EmptyFieldListFilter)]
    date_hierarchy = "played_on"
    search_fields = ["label", "seats__player__name", "seats__name", "club__name", "=public_id"]
    fields = [
        "club",
        "played_on",
        "start_time",
        "status",
        "rated",
        "ruleset",
        "mode",
        "public_id",
        "correction",
    ]
    readonly_fields = ["correction"]
    inlines = [SeatInline, ResultInline, DisputeInline, EventInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return with_scores(super().get_queryset(request).select_related("club"))

    def view_on_site(self, game: Game) -> str | None:
        """A score pad's address is its code, which is for its players alone."""
        return game.get_absolute_url() if game.club else None

    @admin.display(description=_("scores"))
    def scores(self, game: Game) -> str:
        return ", ".join(
            score.name if score.total is None else f"{score.name} {score.total}"
            for score in scores_of(game)
        )

    @admin.display(description=_("correction"))
    def correction(self, game: Game) -> str:
        if game.is_online and not game.club:
            return gettext("A guest's online game keeps its own score.")
        if (address := self.view_on_site(game)) is None:
            return gettext("Only those who hold its code can change a score pad.")
        text = _("Enter or correct the result on the site")
        return format_html('<a href="{}">{}</a>', address, text)


@admin.register(Ruleset)
class RulesetAdmin(ReadOnlyAdmin[Ruleset]):
    list_display = ["__str__", "deck", "hands"]
    fields = ["deck", "hands", "data"]
    readonly_fields = ["deck", "hands"]

    @admin.display(description=_("deck"))
    def deck(self, ruleset: Ruleset) -> str:
        return ruleset.rules.deck

    @admin.display(description=_("hands"))
    def hands(self, ruleset: Ruleset) -> str:
        return ", ".join(name_of(hand) for hand in ruleset.rules.hands)
