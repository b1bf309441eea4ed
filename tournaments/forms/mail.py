from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.mail_models import Contact
from salad_league.core.forms import field_of
from tournaments.forms.who import WhoForm
from tournaments.models import Message


class PhoneForm(forms.Form):
    """Without mail it asks nothing about mail."""

    phone = field_of(Contact, "phone", widget=forms.TelInput)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if not settings.MAIL_CONFIGURED:
            self.fields.pop("email", None)
            self.fields.pop("wants_mail", None)


class ContactForm(PhoneForm):
    email = field_of(Contact, "email")


class OwnContactForm(PhoneForm):
    wants_mail = forms.BooleanField(
        label=_("Send me the club's mail"),
        required=False,
        help_text=_("Confirmations, reminders, results and messages from organisers."),
    )


class GuestForm(ContactForm, WhoForm):
    def details(self) -> dict[str, str]:
        return {name: self.cleaned_data.get(name, "") for name in ("nickname", "email", "phone")}


class MessageForm(forms.Form):
    subject = field_of(Message, "subject")
    text = field_of(Message, "text", widget=forms.Textarea({"rows": 6}))
    replies = forms.BooleanField(
        label=_("Let them reply to me"),
        required=False,
        help_text=_("They will see your email address."),
    )
