"""Shows the operator how online games are going, and never a card."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.models import OnlineGame, Review, TakenBackGame
from salad_league.core.web.admin import ReadOnlyAdmin, ReadOnlyInline, link_to


class ReviewInline(ReadOnlyInline[Review]):
    model = Review
    fields = ["seat", "is_ready", "created_at"]

    @admin.display(description=_("seat"))
    def seat(self, review: Review) -> int:
        return review.position + 1

    @admin.display(description=_("ready"), boolean=True)
    def is_ready(self, review: Review) -> bool:
        return review.ready


@admin.register(OnlineGame)
class OnlineGameAdmin(ReadOnlyAdmin[OnlineGame]):
    list_display = ["__str__", link_to("game__club", _("club")), "cards_played", "moved_at"]
    scopes = ["game__club"]
    list_filter = ["game__status", "waiting", "deal_set__shared"]
    search_fields = ["game__label", "game__club__name", "=game__public_id"]
    fields = ["game", "clock", "waiting", "cards_played", "moved_at", "due_at"]
    readonly_fields = ["cards_played"]
    inlines = [ReviewInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[OnlineGame]:
        return super().get_queryset(request).select_related("game__club")

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Limits filters, since Django allows any column and so would let `plays` be guessed at."""
        return not lookup.startswith(("plays", "holders")) and super().lookup_allowed(
            lookup, value, request
        )

    @admin.display(description=_("cards played"))
    def cards_played(self, table: OnlineGame) -> int:
        return table.moves


@admin.register(TakenBackGame)
class TakenBackGameAdmin(ReadOnlyAdmin[TakenBackGame]):
    list_display = ["__str__", link_to("club", _("club")), "created_at"]
    list_select_related = ["club"]
    scopes = ["club"]
    search_fields = ["club__name", "=game_key"]
    fields = ["club", "game_key", "tournament_key", "created_at"]
