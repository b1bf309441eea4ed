from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.house_rules.forms.choice import RulesForm
from games.models import Game, Seat
from games.other_games.forms import PlayForm
from salad_league.clubs.forms import NameFinder
from salad_league.clubs.models import Club, Player
from salad_league.core.text import name_key
from salad_league.core.web.forms import field_of


class CasualGameForm(PlayForm):
    played_on = forms.DateField(
        label=_("Date played"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    )
    rated = forms.BooleanField(label=_("Counts for the ratings"), initial=True, required=False)
    add_new = forms.BooleanField(label=_("Add names that are new to the club"), required=False)

    def __init__(self, club: Club, **options: Any) -> None:
        super().__init__(initial={"played_on": club.today()}, club=club, **options)
        self.club = club
        self.seated: list[Player | str] = []
        for number in range(1, MAX_PLAYERS + 1):
            self.fields[f"seat{number}"] = forms.CharField(
                label=_("Seat %(number)d") % {"number": number},
                required=number <= MIN_PLAYERS,
                max_length=130,
                widget=forms.TextInput({"list": "club-players", "autocomplete": "off"}),
            )

    @property
    def seats(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("seat")]

    def clean(self) -> None:
        finder = NameFinder(self.club, add_new=self.cleaned_data["add_new"])
        for seat in self.seats:
            if name := self.cleaned_data.get(seat.name):
                try:
                    who = finder.find(name)
                    if _identity(who) in map(_identity, self.seated):
                        raise forms.ValidationError(_("This player has a seat already."))
                    self.seated.append(who)
                except forms.ValidationError as fault:
                    self.add_error(seat.name, fault)


def _identity(who: Player | str) -> Player | str:
    return name_key(who) if isinstance(who, str) else who


class PadForm(RulesForm):
    """Asks for a score pad's rules and names. With `again`, it starts from that pad's."""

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
        """Refuses a repeated name, since a pad has nothing else to tell two players apart by."""
        seen = set()
        for seat in self.seats:
            name = name_key(self.cleaned_data.get(seat.name, ""))
            if name and name in seen:
                self.add_error(
                    seat.name, gettext("Two players have this name. Add an initial to one.")
                )
            seen.add(name)
