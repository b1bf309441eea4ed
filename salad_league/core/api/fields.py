"""Defines fields that take one JSON type each, where REST framework's convert from any."""

from datetime import date, datetime
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from salad_league.core.years import FIRST_YEAR, LAST_YEAR


class Text(serializers.CharField):
    def to_internal_value(self, data: object) -> str:
        if not isinstance(data, str):
            raise ValidationError(_("This must be a string."))
        return super().to_internal_value(data)


class Integer(serializers.IntegerField):
    def to_internal_value(self, data: object) -> int:
        if type(data) is not int:
            raise ValidationError(_("This must be a whole number."))
        return data


class Boolean(serializers.BooleanField):
    def to_internal_value(self, data: object) -> bool:
        if not isinstance(data, bool):
            raise ValidationError(_("This must be true or false."))
        return data


class Choice(serializers.ChoiceField):
    def to_internal_value(self, data: object) -> str:
        if not isinstance(data, str) or data not in self.choices:
            keys = ", ".join(self.choices)
            raise ValidationError(_("This must be one of: %(keys)s.") % {"keys": keys})
        return data


class Date(serializers.DateField):
    def to_internal_value(self, value: Any) -> date:
        day = super().to_internal_value(value)
        _check_year(day)
        return day


class DateTime(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        _check_year(value)
        return super().enforce_timezone(value)


class Secret(serializers.CharField):
    """Part of an answer that is shown once and never kept."""

    def __init__(self, **options: Any) -> None:
        help_text = "Shown once. Null when an Idempotency-Key brings this answer back."
        super().__init__(allow_null=True, help_text=help_text, **options)


def _check_year(day: date) -> None:
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        message = _("The year must be from %(first)d to %(last)d.")
        raise ValidationError(message % {"first": FIRST_YEAR, "last": LAST_YEAR})
