from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.models.tournament import MAX_PLAYERS


class CallForm(forms.Form):
    wanted = forms.IntegerField(
        label=_("How many spares do you want?"), min_value=0, max_value=MAX_PLAYERS
    )
    mail = forms.BooleanField(label=_("Write to those who get mail"), required=False, initial=True)
