"""Starting a score pad: rules, and names in place of players."""

from typing import Any

from django import forms
from django.utils.translation import gettext

from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.forms.rules import RulesForm
from games.models import Game, Seat
from salad_league.core.forms import field_of
from salad_league.core.text import name_key


class PadForm(RulesForm):
    """With `again`, it starts from that pad's names and rules."""

    def __init__(self, again: Game | None = None, **options: Any) -> None:
        super().__init__(initial=self._as_before(again) if again else {}, **options)
        for number in range(1, MAX_PLAYERS + 1):
            self.fields[f"seat{number}"] = field_of(
                Seat,
                "name",
                label=gettext("Player %(number)d") % {"number": number},
                required=number <= MIN_PLAYERS,
                widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "words"}),
            )

    @classmethod
    def _as_before(cls, pad: Game) -> dict[str, object]:
        names = {f"seat{seat.position + 1}": seat.name for seat in pad.seats.all()}
        return {**names, **(cls.initial_for(pad.rules) if pad.rules else {})}

    @property
    def seats(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("seat")]

    @property
    def names(self) -> list[str]:
        typed = (self.cleaned_data.get(seat.name) for seat in self.seats)
        return [name for name in typed if name]

    def clean(self) -> None:
        """A pad has nothing but the name to tell two players apart by."""
        seen = set()
        for seat in self.seats:
            name = name_key(self.cleaned_data.get(seat.name, ""))
            if name and name in seen:
                self.add_error(
                    seat.name, gettext("Two players have this name. Add an initial to one.")
                )
            seen.add(name)
