from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.presets import DECK_NAMES, PRESET_NAMES, make_rules
from games.engine.rules import Rules


def _presets() -> list[tuple[str, str]]:
    label = gettext("%(name)s: %(hands)d hands")
    return [
        (key, label % {"name": gettext(name), "hands": len(make_rules(key).hands)})
        for key, name in PRESET_NAMES.items()
    ]


def _decks() -> list[tuple[str, str]]:
    return [(key, gettext(name)) for key, name in DECK_NAMES.items()]


class RulesForm(forms.Form):
    rules = forms.ChoiceField(label=_("Rules"), choices=_presets, initial="classic")
    deck = forms.ChoiceField(
        label=_("Deck"),
        choices=_decks,
        initial="standard",
        help_text=_("Which cards are taken out at each size of table."),
    )
    dampened = forms.BooleanField(
        label=_("Dampened"),
        required=False,
        help_text=_("The combined hand scores one fifth of the usual values."),
    )

    @staticmethod
    def initial_for(rules: Rules) -> dict[str, object]:
        return {"rules": rules.key, "deck": rules.deck, "dampened": rules.dampened}

    def chosen_rules(self) -> Rules:
        data = self.cleaned_data
        return make_rules(data["rules"], data["deck"], data["dampened"])
