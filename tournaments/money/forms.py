"""Asks for amounts in dollars, and hands them on in cents."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.forms import PlayerField
from salad_league.clubs.models import Club, Player
from salad_league.core.web.forms import field_of
from tournaments.common.queries.entries import later_nights
from tournaments.lifecycle.forms import SizesField
from tournaments.lifecycle.services import money_settings
from tournaments.models import LedgerRow, Tournament
from tournaments.models.money import MAX_AMOUNT
from tournaments.money.amounts import as_number, read_cents


class AmountField(forms.CharField):
    """Gives whole cents. An empty field is 0."""

    def __init__(self, *, required: bool = False, **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
        super().__init__(required=required, widget=widget, **options)

    def prepare_value(self, value: Any) -> Any:
        return (as_number(value) if value else "") if isinstance(value, int) else value

    def clean(self, value: Any) -> int:
        cents = read_cents(super().clean(value) or "0")
        if cents is None or cents > MAX_AMOUNT or (self.required and not cents):
            message = gettext("Give an amount such as 5 or 5.50, up to %(most)s.")
            raise forms.ValidationError(message % {"most": as_number(MAX_AMOUNT)})
        return cents


class PayoutsField(SizesField):
    def clean(self, value: Any) -> list[int]:
        text = (value or "").replace("%", " ").replace("/", " ")
        try:
            return super().clean(text) if text.strip() else []
        except forms.ValidationError:
            message = gettext("Give whole percentages above 0, such as 50, 30, 20.")
            raise forms.ValidationError(message) from None


class TermsForm(forms.Form):
    """Asks for the arguments of `set_terms`."""

    fee = AmountField(label=_("Fee"), help_text=_("Ticking Paid at the door records it."))
    house_cut = AmountField(
        label=_("House cut"), help_text=_("What the club keeps from the fees, before any prize.")
    )
    booby = AmountField(label=_("Booby prize"))
    payouts = PayoutsField(
        label=_("Payouts"),
        required=False,
        max_length=400,
        help_text=_("Percentages of what is left, the winner's first: 50, 30, 20."),
    )
    round_to = AmountField(label=_("Round prizes down to"), required=True)
    onwards = forms.BooleanField(
        label=_("Use these for the season's later nights too"), required=False
    )
    dues = AmountField(label=_("Dues for the whole season"))
    currency = field_of(Club, "currency")

    def __init__(self, night: Tournament, *, is_owner: bool, **options: Any) -> None:
        super().__init__(initial=money_settings(night), **options)
        self.initial["currency"] = night.club.currency
        if night.season and not night.season.is_closed:
            self.initial["dues"] = night.season.dues
            # Ticked only where that overwrites no night's own terms.
            terms = money_settings(night)
            self.initial["onwards"] = all(money_settings(n) == terms for n in later_nights(night))
        else:
            del self.fields["onwards"], self.fields["dues"]
        if not is_owner:
            del self.fields["currency"]


class FreeEntryForm(forms.Form):
    note = field_of(LedgerRow, "note", required=True)
    amount = AmountField(label=_("Amount"), required=True)
    sign = forms.TypedChoiceField(
        label=_("In or out"),
        choices=[(-1, _("Paid out")), (1, _("Taken in"))],
        coerce=int,
        widget=forms.RadioSelect,
    )

    def entry(self) -> dict[str, Any]:
        """Returns the arguments of `add_free_entry`."""
        data = self.cleaned_data
        return {"amount": data["sign"] * data["amount"], "note": data["note"]}


class PayerForm(forms.Form):
    def __init__(self, players: list[Player], **options: Any) -> None:
        super().__init__(**options)
        field = self.fields["paid"] = PlayerField(label=_("Someone else"))
        field.offer(players, gettext("Choose"))
