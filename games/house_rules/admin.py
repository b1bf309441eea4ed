from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.house import name_of
from games.models import HouseRules, Ruleset
from salad_league.clubs.admin import club_link
from salad_league.core.web.admin import ReadOnlyAdmin


@admin.register(HouseRules)
class HouseRulesAdmin(ReadOnlyAdmin[HouseRules]):
    list_display = ["__str__", club_link, "changed_at", "editor"]
    list_select_related = ["club", "ruleset"]
    scopes = ["club"]
    search_fields = ["ruleset__data__name", "club__name", "=public_id"]
    fields = ["club", "ruleset", "changed_at", "public_id", "editor"]
    readonly_fields = ["editor"]

    @admin.display(description=_("editor"))
    def editor(self, house: HouseRules) -> str:
        url = reverse("house-rules-edit", args=[house.club.slug, house.public_id])
        return format_html('<a href="{}">{}</a>', url, gettext("Edit on the site"))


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
