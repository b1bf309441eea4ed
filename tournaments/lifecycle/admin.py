from collections.abc import Callable
from functools import partial, wraps
from typing import Any, cast

from django import forms
from django.contrib import admin
from django.db.models import JSONField, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.engine.presets import is_preset, make_rules
from games.house_rules.forms.choice import RulesOnOffer, deck_choices
from games.models import OtherGame
from games.models.other_games import RulesOrGame
from games.other_games.queries import games_on_offer
from salad_league.accounts.models import User
from salad_league.clubs.admin import club_link
from salad_league.core.web.admin import ReadOnlyInline, ServiceAdmin, Values, action
from tournaments.common.queries.rounds import games_of
from tournaments.entries.services.registration import allow_self_check_in
from tournaments.groups.admin import LeagueAdminForm
from tournaments.lifecycle import services
from tournaments.models import Entry, Round, Tournament
from tournaments.notifications.forms import whom_to_phone
from tournaments.ranking.standings import MEASURES
from tournaments.rounds.services import advance, cuts, drafts
from tournaments.seasons.services import nights


class TournamentForm(LeagueAdminForm):
    preset = forms.ChoiceField(
        label=_("Rules"),
        help_text=_(
            "Games that have begun keep their rules. House rules bring their own deck and "
            "dampening, and are offered once the tournament exists."
        ),
    )
    deck = forms.ChoiceField(label=_("Deck"), choices=deck_choices)
    dampened = forms.BooleanField(label=_("Dampened scoring"), required=False)
    confirm = forms.BooleanField(
        label=_("Confirm the move"),
        required=False,
        help_text=_("Needed for a new date that looks like a slip."),
    )

    class Meta:
        help_texts = {
            "starts_at": _("In UTC. The club's pages show it in the club's time zone."),
            "table_sizes": _("The preferred size first."),
            "measures": ", ".join(MEASURES),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer, games = RulesOnOffer(), []
        if self.instance.pk:
            offer = RulesOnOffer(self.instance.club, self.instance.ruleset)
            games = games_on_offer(self.instance.club, self.instance.other_game)
            self.initial = {**self.initial, **_choices_of(self.instance.rules_or_game, offer)}
        field = cast(forms.ChoiceField, self.fields["preset"])
        field.choices = [*offer.choices(), *((game.public_id, game.name) for game in games)]

    def clean_payouts(self) -> object:
        return self.cleaned_data["payouts"] or []  # Django reads an empty list as no value

    def clean_questions(self) -> object:
        return self.cleaned_data["questions"] or []


def _choices_of(rules: RulesOrGame, offer: RulesOnOffer) -> Values:
    if isinstance(rules, OtherGame):
        return {"preset": rules.public_id, "deck": "standard", "dampened": False}
    if is_preset(rules):
        return {"preset": rules.key, "deck": rules.deck, "dampened": rules.dampened}
    return {"preset": offer.value_of(rules), "deck": "standard", "dampened": False}


def _take_rules(values: Values, current: RulesOrGame, offer: RulesOnOffer) -> RulesOrGame:
    """Takes the form's three choices out of `values`. Those that it lacks stay as they are."""
    before = _choices_of(current, offer)
    key, deck, dampened = (values.pop(name, value) for name, value in before.items())
    return OtherGame.objects.filter(public_id=key).first() or offer.chosen(key, deck, dampened)


def _with_phone_list(run: Callable[..., None]) -> Callable[..., None]:
    @wraps(run)
    def told(page: object, request: HttpRequest, rows: QuerySet[Tournament]) -> None:
        with whom_to_phone(request, rows.all()):
            run(page, request, rows)

    return told


class RoundInline(ReadOnlyInline[Round]):
    model = Round
    fields = ["number", "status", "format", "repeats"]
    show_change_link = True


class EntryInline(ReadOnlyInline[Entry]):
    model = Entry
    fields = ["position", "player", "status", "paid"]
    select_related = ["player"]
    show_change_link = True


@admin.register(Tournament)
class TournamentAdmin(ServiceAdmin[Tournament]):
    list_display = [
        "name",
        club_link,
        "starts_at",
        "status",
        "ruleset",
        "other_game",
        "planned_rounds",
    ]
    list_select_related = ["club", "ruleset", "other_game"]
    scopes = ["club", "season"]
    list_filter = ["status", "registration", "format"]
    date_hierarchy = "starts_at"
    search_fields = ["name", "venue", "club__name", "=public_id"]
    ordering = ["-starts_at"]
    form = TournamentForm
    formfield_overrides = {JSONField: {"widget": forms.TextInput({"class": "vTextField"})}}
    add_fields = ["club", *services.EDITABLE, "preset", "deck", "dampened"]
    fields = ["status", *add_fields[:3], "confirm", *add_fields[3:], "self_check_in", "public_id"]
    readonly_fields = ["club", "status", "self_check_in", "public_id"]
    autocomplete_fields = ["club"]
    inlines = [RoundInline, EntryInline]
    actions = [
        action("seat_next_round", drafts.request_round, _("Seat the next round")),
        action("seat_final", cuts.request_cut, _("Seat the final")),
        action("plan", advance.request_plan, _("Plan every remaining round")),
        action("open_door", partial(allow_self_check_in, allowed=True), _("Allow self check-in")),
        action("shut_door", partial(allow_self_check_in, allowed=False), _("Stop self check-in")),
        action("finish", services.finish_tournament, _("Finish")),
        action("reopen", services.reopen_tournament, _("Reopen")),
        _with_phone_list(action("cancel", nights.cancel_night, _("Cancel"))),
        _with_phone_list(action("reinstate", nights.reinstate_night, _("Reinstate"))),
    ]

    @admin.display(description=_("self check-in"), boolean=True)
    def self_check_in(self, tournament: Tournament) -> bool:
        return bool(tournament.door_code)

    def has_delete_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return obj is None or not games_of(obj).exists()

    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        with whom_to_phone(request, [obj] if change else []):
            super().save_model(request, obj, form, change)

    def delete_model(self, request: HttpRequest, obj: Tournament) -> None:
        with whom_to_phone(request, [obj]):
            super().delete_model(request, obj)

    def create(self, values: Values, by: User) -> Tournament:
        values.pop("confirm")
        rules = _take_rules(values, make_rules(), RulesOnOffer())
        return services.create_tournament(rules=rules, by=by, **values)

    def update(self, row: Tournament, changes: Values, by: User) -> None:
        rules = _take_rules(changes, row.rules_or_game, RulesOnOffer(row.club, row.ruleset))
        ask = not changes.pop("confirm", False)
        services.update_tournament(row, rules=rules, by=by, ask=ask, **changes)

    def remove(self, row: Tournament, by: User) -> None:
        services.delete_tournament(row, by=by)
