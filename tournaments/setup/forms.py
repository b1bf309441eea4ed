from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from salad_league.accounts.forms import PasswordForm
from salad_league.clubs.forms import time_zone_field, visibility_field
from salad_league.core.validation import printable


class SetupForm(PasswordForm):
    email = forms.EmailField(
        label=_("Your email address"),
        max_length=254,
        help_text=_("You sign in with it."),
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
    club = forms.CharField(label=_("Your club's name"), max_length=80, validators=[printable])
    is_public = visibility_field()
    time_zone = time_zone_field()
    demo = forms.BooleanField(
        label=_("Add a demo club too"),
        required=False,
        help_text=_("It has made-up members and a night in progress, to practise on."),
    )

    field_order = ["name", "email", "password"]

    def __init__(self, *, has_clubs: bool = False, **options: Any) -> None:
        super().__init__(**options)
        if has_clubs:
            self.fields["club"].required = False
            self.fields["is_public"].required = bool(self.data.get("club"))
            self.fields["club"].label = _("Name of a new club")
