from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.utils.translation import gettext_lazy as _

from salad_league.accounts.signup import name_field


class NameForm(forms.Form):
    name = name_field()


class PasswordForm(NameForm):
    password = forms.CharField(
        label=_("Choose a password"),
        strip=False,
        max_length=200,
        help_text=_("At least 8 characters. A few words in a row are easy to remember."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    def clean_password(self) -> Any:
        password_validation.validate_password(self.cleaned_data["password"])
        return self.cleaned_data["password"]


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What is it for?"), max_length=80)
    read_only = forms.BooleanField(
        label=_("Read-only"),
        required=False,
        help_text=_("It can look but change nothing. Right for a scoreboard or a website."),
    )
