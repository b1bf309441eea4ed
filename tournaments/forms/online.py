from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Seat
from games.models.online import CLOCKS
from tournaments.models import Table

USUAL_CLOCK = 60


def _clock_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=_("Time for a turn"),
        choices=[*CLOCKS.items(), ("", _("No limit"))],
        coerce=int,
        empty_value=None,
        required=False,
        initial=USUAL_CLOCK,
        help_text=_("When it runs out, a bot plays that card."),
    )


class OnlineRoundForm(forms.Form):
    draw = forms.IntegerField(widget=forms.HiddenInput, required=False)
    clock = _clock_field()
    bots = forms.TypedChoiceField(
        label=_("Fill short tables with bots"),
        choices=[("", _("No bots")), *Seat.Level.choices],
        empty_value=None,
        required=False,
        help_text=_("Bots take no rank, and a game with one is unrated."),
    )
    duplicate = forms.BooleanField(
        label=_("Duplicate: the same deals at every table"),
        required=False,
        help_text=_("Each player is measured against those who held the same cards."),
    )

    def __init__(self, tables: list[Table], **options: Any) -> None:
        super().__init__(**options)
        self.fields["tables"] = forms.TypedMultipleChoiceField(
            label=gettext("Which tables"),
            choices=[(table.number, str(table)) for table in tables],
            coerce=int,
            initial=[table.number for table in tables],
            widget=forms.CheckboxSelectMultiple,
        )


class TurnClockForm(forms.Form):
    prefix = "turn"

    clock = _clock_field()

    def __init__(self, tables: list[Table], **options: Any) -> None:
        super().__init__(**options)
        choices = [(table.number, str(table)) for table in tables]
        self.fields["table"] = forms.TypedChoiceField(
            label=gettext("Table"), choices=choices, coerce=int
        )
