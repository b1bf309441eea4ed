import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.other_games.forms import PlayForm
from salad_league.core.web.forms import field_of
from tournaments.common.forms import DatedForm, start_field
from tournaments.lifecycle.services import EDITABLE
from tournaments.models import Format, Tournament
from tournaments.ranking.standings import DEFAULT_MEASURES, MEASURES
from tournaments.seating.sizes import DEFAULT_SIZES, MIN_TABLE_SIZE

USUAL_REACH = MIN_TABLE_SIZE  # ranks, which is never more than one table, whatever the sizes


class SizesField(forms.CharField):
    """Reads a list of numbers, typed with anything between them."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        if not re.fullmatch(r"[\d\s,;]+", text := super().clean(value)):
            raise forms.ValidationError(_("Give numbers with commas between them: 4, 5, 3."))
        return [int(size) for size in re.findall(r"\d+", text)]


class MeasuresWidget(forms.MultiWidget):
    def decompress(self, value: list[str] | None) -> list[str]:
        return value or []


class MeasuresField(forms.MultiValueField):
    """Asks for the measures in order, with a list to choose from for each."""

    def __init__(self, **options: Any) -> None:
        choices = [("", "–"), *((key, _(measure.name)) for key, measure in MEASURES.items())]
        fields = [forms.ChoiceField(choices=choices, required=False) for _key in MEASURES]
        widgets = [
            forms.Select({"aria-label": str(place)}, choices) for place in range(1, len(fields) + 1)
        ]
        super().__init__(
            fields, widget=MeasuresWidget(widgets), require_all_fields=False, **options
        )

    def compress(self, data_list: list[str]) -> list[str]:
        return list(dict.fromkeys(filter(None, data_list)))


class TournamentForm(PlayForm, DatedForm):
    ADVANCED = (
        "deck",
        "dampened",
        "format",
        "swiss_reach",
        "top_cut",
        "table_sizes",
        "table_count",
        "round_minutes",
        "measures",
        "missed_round_charge",
    )

    name = field_of(Tournament, "name")
    starts_at = start_field(_("Date and time"))
    venue = field_of(Tournament, "venue")
    planned_rounds = field_of(Tournament, "planned_rounds")
    capacity = field_of(Tournament, "capacity")
    registration = field_of(Tournament, "registration")
    registration_opens_at = field_of(Tournament, "registration_opens_at", widget=starts_at.widget)
    registration_closes_at = field_of(Tournament, "registration_closes_at", widget=starts_at.widget)
    description = field_of(Tournament, "description", widget=forms.Textarea({"rows": 3}))
    format = field_of(Tournament, "format")
    swiss_reach = field_of(
        Tournament,
        "swiss_reach",
        initial=USUAL_REACH,
        help_text=_(
            "How many ranks a player may be moved to avoid a repeat meeting. "
            "3 is one table at most. Leave empty for as many as it takes."
        ),
    )
    top_cut = field_of(Tournament, "top_cut")
    table_count = field_of(Tournament, "table_count")
    round_minutes = field_of(Tournament, "round_minutes")
    table_sizes = SizesField(
        label=_("Table sizes"),
        max_length=40,
        initial=list(DEFAULT_SIZES),
        help_text=_("From 3 to 8, the preferred size first. Whoever cannot be seated gets a bye."),
    )
    measures = MeasuresField(
        label=_("Rank players by"),
        initial=list(DEFAULT_MEASURES),
        help_text=_("The first decides; the others break ties."),
    )
    missed_round_charge = field_of(Tournament, "missed_round_charge")
    rated = field_of(Tournament, "rated")

    field_order = ["name", "starts_at", "venue", "planned_rounds", "game", "rules", "capacity"]

    @classmethod
    def initial_from(cls, tournament: Tournament) -> dict[str, object]:
        fields = {name: getattr(tournament, name) for name in EDITABLE}
        if tournament.swiss_reach is None and tournament.format != Format.SWISS:
            fields["swiss_reach"] = USUAL_REACH  # nobody has chosen “no limit”
        return fields | cls.initial_for(tournament.rules_or_game)

    def settings(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in EDITABLE if name in self.fields}
