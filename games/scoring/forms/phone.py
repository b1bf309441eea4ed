"""Checks what a table's phone sends."""

import re
from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

from games.common.queries import scores_of
from games.engine.sheet.writing import ByCounts, Writing, writing_from_data
from games.models import Game
from games.models.sheet import REASON_LENGTH
from games.scoring.forms.changes import total_field

is_key = RegexValidator(r"^[\w-]{1,64}\Z", flags=re.ASCII)
MAX_CORRECTED = 50


def version_field() -> forms.IntegerField:
    """Makes the field for the version of the sheet that the phone showed."""
    return forms.IntegerField(required=False, min_value=0, max_value=2**31 - 1)


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("The code on your table's sheet"),
        max_length=40,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )


class ObjectionForm(forms.Form):
    note = forms.CharField(label=_("What is wrong?"), max_length=REASON_LENGTH)


class TableTotalsForm(forms.Form):
    """Takes a total for each seat from the table itself."""

    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__(initial={"version": game.version}, **options)
        self.game, self.scores = game, scores_of(game)
        for seat, score in enumerate(self.scores):
            self.fields[f"total{seat}"] = total_field(game, score.name, score.total)

    @property
    def cells(self) -> list[forms.BoundField]:
        return [self[f"total{seat}"] for seat in range(len(self.scores))]

    def totals(self) -> list[int]:
        return [self.cleaned_data[cell.name] for cell in self.cells]


class ActionForm(forms.Form):
    key = forms.CharField(validators=[is_key])


class HandAction(ActionForm):
    hand = forms.IntegerField()
    writing = forms.Field()
    replaces = forms.Field(required=False)
    corrects = forms.Field(required=False)
    version = version_field()

    def clean_corrects(self) -> list[str]:
        keys = self.cleaned_data["corrects"] or []
        if not isinstance(keys, list) or not all(isinstance(key, str) for key in keys):
            raise forms.ValidationError(_("Give a list of keys."))
        for key in keys:
            is_key(key)
        return keys[-MAX_CORRECTED:]

    def clean_writing(self) -> ByCounts:
        writing = self.cleaned_data["writing"]
        if not isinstance(writing, dict) or not isinstance(writing.get("counts"), dict):
            raise forms.ValidationError(_("A hand needs its counts."))
        return ByCounts(writing["counts"])  # the engine checks what is inside

    def clean_replaces(self) -> Writing | None:
        seen: Any = self.cleaned_data["replaces"]
        known = isinstance(seen, dict) and seen.keys() & {"counts", "points", "revoke"}
        return writing_from_data(seen) if known else None


class SettleAction(ActionForm):
    dispute = forms.CharField(validators=[is_key])
    accept = forms.BooleanField(required=False)
    version = version_field()


class ConfirmAction(ActionForm):
    seat = forms.IntegerField(min_value=0, max_value=99)
    revision = forms.IntegerField()


class DisputeAction(ActionForm, ObjectionForm):
    pass
