from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models.rating_settings import Configured
from games.rating_systems.elo import DEFAULT_K, MAX_K, Elo
from games.rating_systems.salad import Salad
from games.rating_systems.systems import System, make_system


class SystemForm(forms.Form):
    choice = forms.ChoiceField(
        label=_("System"),
        widget=forms.RadioSelect,
        choices=[
            ("salad", _("Salad, with its usual settings (recommended)")),
            ("salad-fit", _("Salad, fitted to this club's games")),
            ("elo", _("Elo, with the K below")),
            ("elo-fit", _("Elo, with the K that fits this club's games")),
        ],
    )
    k = forms.IntegerField(
        label=_("K, for Elo"),
        required=False,
        min_value=1,
        max_value=MAX_K,
        help_text=_("The most that one game can move a rating."),
    )

    def __init__(self, shown: Configured, fit: bool, **options: Any) -> None:
        fitted = fit or (shown.system == Salad.name and shown.formula != Salad())
        choice = f"{shown.system}-fit" if fitted else shown.system
        super().__init__(initial={"choice": choice, "k": shown.k or DEFAULT_K}, **options)

    @property
    def fit(self) -> bool:
        return bool(self.cleaned_data["choice"].endswith("-fit"))

    def formula(self) -> System:
        choice = self.cleaned_data["choice"]
        k = self.cleaned_data["k"] if choice == Elo.name else None
        return make_system(choice.removesuffix("-fit"), k=k)
