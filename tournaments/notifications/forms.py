"""Tells an organiser whom to phone about a change, on the pages and in the admin."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.mail.models import Contact
from salad_league.core.web.forms import field_of
from tournaments.entries.forms import WhoForm
from tournaments.models import Message, Tournament
from tournaments.notifications.queries import Recipient, to_phone

MAX_NAMED = 8  # in a message, if the night's own list is there for the rest


@contextmanager
def whom_to_phone(request: HttpRequest, nights: Iterable[Tournament]) -> Iterator[None]:
    """Adds a message for each of these nights that the block moves, cancels or deletes."""
    began = timezone.now()
    unreached = {night.pk: (night, to_phone(night)) for night in nights}  # before any is deleted
    yield
    stored = Tournament.objects.filter(pk__in=unreached).select_related("club").in_bulk()
    for pk, (old, people) in unreached.items():
        night = stored.get(pk)
        if night:
            is_news = bool(night.changed_at and night.changed_at >= began)
        else:
            is_news = not old.date_has_passed
        if people and is_news:
            messages.warning(request, _reminder(night or old, people, is_deleted=night is None))


def _reminder(night: Tournament, people: list[Recipient], *, is_deleted: bool) -> str:
    named = [
        f"{each.entry} ({number})"
        if (number := each.phone or each.guest_phone)
        else str(each.entry)
        for each in people
    ]
    if len(named) > MAX_NAMED and not is_deleted:
        named[MAX_NAMED:] = ["…"]
    text = gettext("Phone these entrants about %(night)s, since no letter reaches them: %(people)s")
    text %= {"night": night, "people": ", ".join(named)}
    if is_deleted:
        return text
    page = reverse("reach-entrants", args=[night.club.slug, night.public_id])
    return format_html('{} <a href="{}">{}</a>', text, page, gettext("See the whole list"))


class PhoneForm(forms.Form):
    """Asks for a phone number. On a site without mail, it asks nothing about mail."""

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
    shared_with_table = forms.BooleanField(
        label=_("Show my number and email address to my table in a home league"), required=False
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
