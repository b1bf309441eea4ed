from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.models import Club
from salad_league.clubs.queries import by_name
from salad_league.core.web.forms import field_of
from tournaments.models import Award


class AwardForm(forms.Form):
    title = field_of(Award, "title", help_text=_("Such as “Best sport”."))

    def __init__(self, club: Club, **options: Any) -> None:
        super().__init__(**options)
        roster = {each.public_id: each for each in by_name(club.players.filter(anonymised_at=None))}
        self.fields["player"] = forms.TypedChoiceField(
            label=_("Player"), choices=[("", "–"), *roster.items()], coerce=roster.__getitem__
        )
