"""Gives the forms of tournaments and seasons folded fields, and a question about a date."""

from typing import Any

from django import forms
from django.forms import BoundField
from django.utils.translation import gettext as _

from tournaments.lifecycle.services import CONFIRM_MOVE


class FoldingForm(forms.Form):
    """Folds its `ADVANCED` fields away, except those that start with an unusual value."""

    ADVANCED: tuple[str, ...] = ()

    def unusual(self) -> list[BoundField]:
        advanced = (self[name] for name in self.ADVANCED if name in self.fields)
        return [field for field in advanced if _plain(field.initial) != _plain(field.field.initial)]

    def folded(self) -> list[BoundField]:
        unusual = self.unusual()
        return [field for field in self if field.name in self.ADVANCED and field not in unusual]

    def in_view(self) -> list[BoundField]:
        return [field for field in self if field.name not in self.ADVANCED] + self.unusual()

    def unusual_values(self) -> list[tuple[object, str]]:
        """Gives each one's label, and its value in words."""
        return [(field.label, _in_words(field)) for field in self.unusual()]


class DatedForm(FoldingForm):
    """Asks about a doubtful date. The box holds that date, so another one is asked about too."""

    @property
    def is_confirmed(self) -> bool:
        return self.data.get("confirm") == self.data.get("starts_at")

    @property
    def asks(self) -> bool:
        return self.has_error("starts_at", CONFIRM_MOVE)


def _plain(value: object) -> object:
    return None if value is False else value


def _in_words(field: BoundField) -> str:
    value = field.initial
    if value is None or value is True:
        return _("Yes") if value else _("No limit")
    chooser: Any = getattr(field.field, "fields", [field.field])[0]
    names = dict(getattr(chooser, "choices", ()))
    values = value if isinstance(value, list) else [value]
    return ", ".join(str(names.get(each, each)) for each in values)


def start_field(label: Any) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, widget=widget)
