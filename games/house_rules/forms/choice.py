"""Offers the choice of rules for a game or a tournament."""

from typing import Any, cast

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.engine.presets import DECK_NAMES, PRESET_NAMES, is_preset, make_rules
from games.engine.rules import Rules
from games.house_rules.queries import house_rules_of
from games.models import Ruleset
from salad_league.clubs.models import Club


class RulesOnOffer:
    """Lists the presets, a club's house rules, and those in use if they are neither any more.

    House rules go by their digest, so an edit made while a form is open is never chosen unseen.
    """

    def __init__(self, club: Club | None = None, current: Ruleset | None = None) -> None:
        rulesets = [row.ruleset for row in house_rules_of(club)] if club else []
        self.house = {ruleset.digest: ruleset.rules for ruleset in rulesets}
        self.kept = {}
        if current and current.digest not in self.house and not is_preset(current.rules):
            self.kept = {current.digest: current.rules}
        self.stored = self.house | self.kept

    def choices(self) -> list[tuple[str, Any]]:
        presets = [
            (key, _label(gettext(name), make_rules(key))) for key, name in PRESET_NAMES.items()
        ]
        house = [(key, _label(rules.name, rules)) for key, rules in self.house.items()]
        earlier = gettext("%(name)s (earlier version)")
        house += [(key, earlier % {"name": rules.name}) for key, rules in self.kept.items()]
        return [*presets, (gettext("House rules"), house)] if house else presets

    def value_of(self, rules: Rules) -> str:
        """Returns the choice that is these rules, or else what has become of them."""
        same = [key for key, each in self.stored.items() if each == rules]
        namesakes = [key for key, each in self.house.items() if each.name == rules.name]
        return [*same, *namesakes, make_rules().key][0]

    def chosen(self, value: str, deck: str, dampened: bool) -> Rules:
        return self.stored.get(value) or make_rules(value, deck, dampened)


def _label(name: str, rules: Rules) -> str:
    hands = len(rules.hands)
    label = ngettext("%(name)s: %(hands)d hand", "%(name)s: %(hands)d hands", hands)
    return label % {"name": name, "hands": hands}


def deck_choices() -> list[tuple[str, str]]:
    return [(key, gettext(name)) for key, name in DECK_NAMES.items()]


class RulesForm(forms.Form):
    """Asks for rules. With `club` it offers its house rules; with `current`, those in use too."""

    rules = forms.ChoiceField(
        label=_("Rules"),
        initial="classic",
        error_messages={"invalid_choice": _("Those rules are no longer on offer. Choose again.")},
    )
    deck = forms.ChoiceField(
        label=_("Deck"),
        choices=deck_choices,
        initial="standard",
        help_text=_("Which cards are taken out at each size of table."),
    )
    dampened = forms.BooleanField(
        label=_("Dampened"),
        required=False,
        help_text=_("The combined hand scores one fifth of the usual values."),
    )

    def __init__(
        self, *args: Any, club: Club | None = None, current: Ruleset | None = None, **options: Any
    ) -> None:
        super().__init__(*args, **options)
        self.offer = RulesOnOffer(club, current)
        field = cast(forms.ChoiceField, self.fields["rules"])
        field.choices = self.offer.choices()
        if self.offer.stored:
            field.help_text = _(
                "House rules bring their own deck and dampening: “Deck” and “Dampened” do not "
                "apply to them."
            )
        if isinstance(rules := self.initial.get("rules"), Rules):
            self.initial = {**self.initial, "rules": self.offer.value_of(rules)}

    @staticmethod
    def initial_for(rules: Rules) -> dict[str, object]:
        """Returns initial data. House rules go whole: only a club's form can name their choice."""
        if not is_preset(rules):
            return {"rules": rules}
        return {"rules": rules.key, "deck": rules.deck, "dampened": rules.dampened}

    def chosen_rules(self) -> Rules:
        data = self.cleaned_data
        return self.offer.chosen(data["rules"], data["deck"], data["dampened"])
