"""Draws forms, and shows a service's refusal to the person who asked."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from django import forms
from django.contrib import messages
from django.db.models import Model
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from salad_league.core.errors import Refusal

F = TypeVar("F", bound=forms.BaseForm)
_MINUS = str.maketrans("\u2212\u2013", "--")  # as pages print it, and as phones correct it


class Renderer(TemplatesSetting):
    form_template_name = "components/form.html"
    field_template_name = "components/field.html"


class SignedField(forms.IntegerField):
    """Takes a whole number that may be negative. A phone's number pad has no minus key."""

    widget = forms.TextInput(
        {"inputmode": "numeric", "autocomplete": "off", "data-signed": _("Plus or minus")}
    )

    def to_python(self, value: Any) -> int | None:
        return super().to_python(value.translate(_MINUS) if isinstance(value, str) else value)


def bind(form_class: type[F], request: HttpRequest, **options: Any) -> F:
    """Returns the form as posted, or a fresh one."""
    return form_class(data=request.POST if request.method == "POST" else None, **options)


def posted_number(request: HttpRequest, name: str) -> int | None:
    """Reads a number from a hidden field beside a button."""
    text = request.POST.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else None


def field_of(model: type[Model], name: str, **options: Any) -> forms.Field:
    """Makes a form field from a model's. Forms are not ModelForms, since only services save."""
    field = next(field for field in model._meta.fields if field.name == name)
    return cast(forms.Field, field.formfield(**options))


@contextmanager
def refusals_into(form: forms.BaseForm) -> Iterator[None]:
    """Shows a refusal on the form, which keeps what was typed."""
    try:
        yield
    except Refusal as refusal:
        field = str(refusal.details.get("field"))
        visible = field in form.fields and not form[field].is_hidden
        error = forms.ValidationError(refusal.message, code=refusal.code)
        form.add_error(field if visible else None, error)


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """Shows a refusal at the top of the next page, for a button with nothing typed."""
    try:
        yield
    except Refusal as refusal:
        messages.error(request, refusal.message)
