from datetime import date
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.timezone import localtime

from tournaments.models import Tournament

HOLIDAYS = 6
TOURNAMENTS_OFFERED = 50


def start_field(label: Any) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, widget=widget)


class DatesWidget(forms.MultiWidget):
    def decompress(self, value: list[date] | None) -> list[date]:
        return value or []


class DatesField(forms.MultiValueField):
    """A few dates, each with a date picker of its own."""

    def __init__(self, **options: Any) -> None:
        places = range(1, HOLIDAYS + 1)
        widgets = [forms.DateInput({"type": "date", "aria-label": str(n)}) for n in places]
        fields = [forms.DateField(required=False) for _place in places]
        super().__init__(
            fields, widget=DatesWidget(widgets), require_all_fields=False, required=False, **options
        )

    def compress(self, data_list: list[date | None]) -> list[date]:
        return [day for day in data_list if day]


class TournamentField(forms.ModelChoiceField[Tournament]):
    def __init__(self, **options: Any) -> None:
        super().__init__(Tournament.objects.none(), to_field_name="public_id", **options)

    def offer(self, tournaments: QuerySet[Tournament]) -> None:
        """The latest of these."""
        latest = tournaments.order_by("-starts_at")[:TOURNAMENTS_OFFERED]
        offered = tournaments.filter(pk__in=latest.values("pk"))
        self.queryset = offered.order_by("-starts_at")

    def label_from_instance(self, obj: Tournament) -> str:
        return f"{obj} ({date_format(localtime(obj.starts_at))})"
