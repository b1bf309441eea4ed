from datetime import date

from django.contrib import admin
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Ladder, Rating, RatingChange, RatingPreview
from games.ratings.explanations import explain
from games.ratings.services import rebuild_ratings
from salad_league.clubs.admin import ClubAdmin, club_link
from salad_league.clubs.models import Club
from salad_league.core.web.admin import ReadOnlyAdmin, action, link_to

admin.site.unregister(Club)


@admin.register(Club)
class RatedClubAdmin(ClubAdmin):
    """Adds an action to the clubs' page from here, since clubs know nothing of games."""

    actions = [action("rebuild_ratings", rebuild_ratings, _("Rebuild the ratings"))]


@admin.display(description=_("rating"), ordering="rating")
def rounded_rating(row: Rating | RatingChange) -> str:
    return f"{row.rating:.0f}"


@admin.register(Rating)
class RatingAdmin(ReadOnlyAdmin[Rating]):
    list_display = [
        "player",
        link_to("player__club", _("club")),
        "other_game",
        rounded_rating,
        "games",
        "last_played",
    ]
    list_select_related = ["player__club", "other_game"]
    scopes = ["player__club", "player"]
    list_filter = ["last_played"]
    search_fields = ["player__name", "player__club__name"]
    ordering = ["-rating"]
    fields = ["player", "other_game", "rating", "variance", "games", "last_played"]


@admin.register(RatingChange)
class RatingChangeAdmin(ReadOnlyAdmin[RatingChange]):
    list_display = [
        "__str__",
        link_to("player", _("player")),
        rounded_rating,
        link_to("step__game", _("game")),
        "step__game__played_on",
    ]
    list_select_related = ["player", "step__game"]
    scopes = ["player", "step__game"]
    search_fields = ["player__name", "player__club__name", "=step__game__public_id"]
    fields = ["player", "other_game", "step", "before", "rating", "variance", "games", "why"]
    readonly_fields = ["why"]

    @admin.display(description=_("why"))
    def why(self, change: RatingChange) -> str:
        return " ".join(f"{part.points:+.2f}: {part.why}" for part in explain(change))


@admin.display(description=_("system"), ordering="system")
def formula(row: Ladder | RatingPreview) -> str:
    return row.description


@admin.register(RatingPreview)
class RatingPreviewAdmin(ReadOnlyAdmin[RatingPreview]):
    list_display = [formula, club_link, "fit", "ready", "created_at"]
    list_select_related = ["club"]
    list_filter = ["ready"]
    search_fields = ["club__name"]
    fields = [
        *("club", "other_game", "system", "k", "scale", "gap", "fit", "ready", "games"),
        *("loss_now", "loss", "later_loss_now", "later_loss"),
    ]


@admin.register(Ladder)
class LadderAdmin(ReadOnlyAdmin[Ladder]):
    list_display = ["state", club_link, formula, "last_number"]
    list_select_related = ["club"]
    list_filter = [("stale_on", admin.EmptyFieldListFilter)]
    search_fields = ["club__name"]
    fields = ["club", "state", "system", "k", "scale", "gap", "last_number"]
    readonly_fields = ["state"]

    @admin.display(description=_("ratings"), ordering="stale_on")
    def state(self, ladder: Ladder) -> str:
        if ladder.stale_on is None:
            return gettext("Up to date")
        if ladder.stale_on == date.min:
            return gettext("Out of date from the first game")
        return gettext("Out of date from %(day)s") % {"day": date_format(ladder.stale_on)}
