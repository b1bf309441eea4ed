"""Defines `Input` for what a request may hold and `Output` for an answer. Neither saves."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django.db import models
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from salad_league.core.api import fields


class Input(serializers.Serializer[Any]):
    one_of: ClassVar[Sequence[str]] = ()  # fields of which exactly one must be given

    def to_internal_value(self, data: Any) -> Any:
        """Refuses an unknown field, so that a typo is not taken for a default."""
        if not isinstance(data, dict):
            raise ValidationError({"non_field_errors": [_("This must be an object.")]})
        for name in data:
            if name not in self.fields:
                known = ", ".join(self.fields) or _("none")
                message = _("There is no such field. Fields here: %(known)s.") % {"known": known}
                raise ValidationError({name: [message]}, "unknown_field")
        if self.one_of and sum(name in data for name in self.one_of) != 1:
            message = _("Give exactly one of: %(names)s.") % {"names": ", ".join(self.one_of)}
            raise ValidationError({self.one_of[0]: [message]})
        return super().to_internal_value(data)


class ModelInput(Input, serializers.ModelSerializer[Any]):
    """Takes its lengths, ranges and choices from a model, so that the schema states them."""

    serializer_choice_field = fields.Choice
    serializer_field_mapping = {
        models.BooleanField: fields.Boolean,
        models.CharField: fields.Text,
        models.DateTimeField: fields.DateTime,
        models.PositiveSmallIntegerField: fields.Integer,
        models.TextField: fields.Text,
    }


class Output(serializers.Serializer[Any]):
    @classmethod
    def secrets(cls) -> list[str]:
        declared = cls._declared_fields.items()
        return [name for name, field in declared if isinstance(field, fields.Secret)]


class PublicOutput(Output):
    id = serializers.CharField(source="public_id")
