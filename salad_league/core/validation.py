"""Applies the models' validation for services, whichever way the input came in."""

import unicodedata
from collections.abc import Collection, Mapping

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from salad_league.core.errors import Invalid
from salad_league.core.text import tidy

# Control characters, lone surrogates, and the marks that reverse the text after them.
_UNPRINTABLE = ("Cc", "Cs")
_REVERSING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> None:
    """Refuses a line of text that holds unprintable characters."""
    if any(unicodedata.category(c) in _UNPRINTABLE or c in _REVERSING for c in text):
        raise ValidationError(_("This holds a control character. Type it again."))
    if text and all(unicodedata.category(c) == "Cf" or c.isspace() for c in text):
        raise ValidationError(_("This holds nothing that can be seen."))


def validate(row: models.Model) -> None:
    """Raises `Invalid` for the row's first fault. Uniqueness is left to the database."""
    relations = {field.name for field in row._meta.fields if field.is_relation}
    try:
        row.full_clean(exclude=relations, validate_unique=False, validate_constraints=False)
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        if name == NON_FIELD_ERRORS:
            raise Invalid("invalid", messages[0]) from None
        label = capfirst(next(f.verbose_name for f in row._meta.fields if f.name == name))
        raise Invalid("invalid", f"{label}: {messages[0]}", field=name) from None


def assign(row: models.Model, changes: Mapping[str, object], allowed: Collection[str]) -> list[str]:
    """Tidies, sets and validates fields, and returns the names of those that changed."""
    if unknown := set(changes) - set(allowed):
        raise TypeError(f"{type(row).__name__} has no editable field {sorted(unknown)}")
    lines = {field.name for field in row._meta.fields if isinstance(field, models.CharField)}
    changes = {
        name: tidy(value) if name in lines and isinstance(value, str) else value
        for name, value in changes.items()
    }
    changed = [name for name, value in changes.items() if getattr(row, name) != value]
    for name in changed:
        setattr(row, name, changes[name])
    validate(row)
    return changed
