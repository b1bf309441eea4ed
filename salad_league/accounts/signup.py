"""Adds what allauth's sign-up page asks besides an address and a password."""

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from salad_league.accounts import services
from salad_league.accounts.models import User
from salad_league.core.validation import printable
from salad_league.core.web.languages import current_language


def name_field() -> forms.CharField:
    return forms.CharField(
        label=_("Your name"),
        max_length=80,
        validators=[printable],
        help_text=_("As it should appear in seating lists and standings."),
        widget=forms.TextInput({"autocomplete": "name"}),
    )


class SignupForm(forms.Form):
    name = name_field()

    field_order = ["name", "email", "password1"]

    def signup(self, request: HttpRequest, user: User) -> None:
        services.rename(user, self.cleaned_data["name"])
        services.set_language(user, current_language())
