from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from salad_league.accounts.models import User
from salad_league.core.errors import TooFast
from salad_league.core.web.rate_limits import count_against

GONE = {"invalid_choice": _("That player is no longer in the list. Choose again.")}
TRIES_AN_HOUR = 10


class AnonymiseForm(forms.Form):
    sure = forms.BooleanField(
        label=_("I understand that this cannot be undone"),
        error_messages={"required": _("Tick the box to go on.")},
    )


class DeleteAccountForm(forms.Form):
    games = forms.ChoiceField(
        label=_("Your games stay with their clubs. Under what name?"),
        choices=[
            ("keep", _("Keep my name on them")),
            ("anonymise", _("Take my name off: show me as a former player")),
        ],
        widget=forms.RadioSelect,
    )
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    sure = AnonymiseForm.base_fields["sure"]

    def __init__(self, user: User, **options: Any) -> None:
        super().__init__(**options)
        self.user = user
        if not user.players.exists():
            del self.fields["games"]
        if not user.has_usable_password():  # they sign in by a mailed code
            del self.fields["password"]

    def clean_password(self) -> None:
        try:
            count_against(f"delete-account:{self.user.pk}", limit=TRIES_AN_HOUR, seconds=3600)
        except TooFast as refusal:
            raise forms.ValidationError(refusal.message) from None
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))
