from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.models import Club, Player
from salad_league.clubs.queries import players_named
from salad_league.core.text import name_key
from salad_league.core.web.forms import field_of

SOMEONE_NEW = "new"


class WhoForm(forms.Form):
    """Asks for a name and, if the club has someone of that name, whether they are meant."""

    name = field_of(Player, "name")
    who = forms.CharField(required=False)
    nickname = field_of(Player, "nickname")

    def __init__(self, club: Club, **options: Any) -> None:
        super().__init__(**options)
        self.club = club
        self.namesakes: list[Player] = []
        self.chosen: Player | str | None = None

    def clean(self) -> None:
        if not (name := self.cleaned_data.get("name")):
            return
        self.namesakes = [p for p in players_named(self.club, name) if not p.anonymised_at]
        answer, nickname = self.cleaned_data.get("who"), self.cleaned_data.get("nickname", "")
        self.chosen = next((p for p in self.namesakes if p.public_id == answer), None)
        if not self.namesakes:
            self.chosen = name
        elif answer == SOMEONE_NEW:
            if nickname and all(name_key(p.nickname) != name_key(nickname) for p in self.namesakes):
                self.chosen = name
            else:
                self.add_error("nickname", _("Add a word that tells this one from the other."))
