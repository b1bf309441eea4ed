"""Asks what to print."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.rules import TABLE_SIZES
from salad_league.clubs.models import Club


class TableSizeForm(forms.Form):
    players = forms.TypedChoiceField(
        label=_("Players"), choices=[(size, size) for size in TABLE_SIZES], coerce=int, initial=4
    )


class CardsForm(forms.Form):
    def __init__(self, club: Club, **options: Any) -> None:
        super().__init__(**options)
        unknown = gettext("One of those players is not in this club, so no cards were made.")
        self.fields["player"] = forms.ModelMultipleChoiceField(
            club.players.all(),
            to_field_name="public_id",
            error_messages={
                "required": gettext("Tick at least one player."),
                "invalid_choice": unknown,
            },
        )
