from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.common.queries import scores_of, with_scores
from games.models import Dispute, Game, GameEvent, Result, Seat
from games.online.queries.visibility import sealed_duplicates
from games.scoring.services import disputes
from games.scoring.services.log import Edit
from salad_league.accounts.models import User
from salad_league.clubs.admin import club_link
from salad_league.core.web.admin import ReadOnlyAdmin, ReadOnlyInline, action, link_to


class DisputeInline(ReadOnlyInline[Dispute]):
    model = Dispute
    fields = ["kind", "status", "hand", "points", "note", "player", "created_at"]
    select_related = ["player"]
    show_change_link = True


def _set_aside(dispute: Dispute, *, by: User) -> None:
    disputes.settle(dispute, Edit(by), accept=False)


@admin.register(Dispute)
class DisputeAdmin(ReadOnlyAdmin[Dispute]):
    """Shows disputes. Accepting one changes a score, so it takes the site's preview and reason."""

    list_display = [
        "__str__",
        link_to("game", _("game")),
        link_to("game__club", _("club")),
        "status",
        "hand",
        link_to("player", _("player")),
        "created_at",
    ]
    list_select_related = ["game__club", "player"]
    scopes = ["game__club", "game"]
    list_filter = ["status", "kind", "created_at"]
    search_fields = ["note", "player__name", "game__label", "game__club__name", "=public_id"]
    fields = ["game", "kind", "status", "hand", "writing", "points", "note", "player", "created_at"]
    actions = [action("set_aside", _set_aside, _("Set aside"))]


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
    scopes = ["club", "seats__player", "ruleset", "other_game"]
    list_filter = ["status", "mode", "results__overruled", ("club", admin.EmptyFieldListFilter)]
    date_hierarchy = "played_on"
    search_fields = ["label", "seats__player__name", "seats__name", "club__name", "=public_id"]
    fields = [
        "club",
        "played_on",
        "start_time",
        "play_by",
        "own_day",
        "status",
        "rated",
        "ruleset",
        "other_game",
        "mode",
        "public_id",
        "correction",
    ]
    readonly_fields = ["correction"]
    inlines = [SeatInline, ResultInline, DisputeInline, EventInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return with_scores(super().get_queryset(request).select_related("club"))

    def view_on_site(self, game: Game) -> str | None:
        """Links to a game, but not to a score pad, whose address is its players' secret."""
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
