"""Changes to a published round's tables."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import GameEvent
from games.queries.games import Score
from salad_league.clubs.forms import NameFinder
from salad_league.clubs.models import Club, Player
from salad_league.core.forms import field_of
from tournaments.models import Table

Tables = list[tuple[Table, list[Score]]]


class SeatField(forms.ChoiceField):
    """Someone at a table: its number, and the player."""

    def __init__(self, tables: Tables, **options: Any) -> None:
        self.seats: dict[str, tuple[int, Player]] = {}
        groups = []
        for table, scores in tables:
            here = {f"{table.number}-{s.player.public_id}": s.player for s in scores if s.player}
            self.seats |= {key: (table.number, player) for key, player in here.items()}
            groups.append((str(table), [(key, str(player)) for key, player in here.items()]))
        super().__init__(choices=[("", gettext("Choose")), *groups], **options)

    def clean(self, value: Any) -> tuple[int, Player]:
        return self.seats[super().clean(value)]


class FloorForm(forms.Form):
    def __init__(self, club: Club, tables: Tables, **options: Any) -> None:
        super().__init__(**options)
        self.club = club
        self.fields = self.fields_for(tables) | self.fields

    def fields_for(self, tables: Tables) -> dict[str, forms.Field]:
        raise NotImplementedError


class LeaveForm(FloorForm):
    def fields_for(self, tables: Tables) -> dict[str, forms.Field]:
        return {"seat": SeatField(tables, label=gettext("Who is not playing"))}


class SitDownForm(FloorForm):
    player = forms.CharField(
        label=_("Who sits down"),
        max_length=130,
        widget=forms.TextInput({"list": "players", "autocomplete": "off"}),
    )
    add_new = forms.BooleanField(label=_("Add this name, which is new to the club"), required=False)

    def clean(self) -> None:
        data = self.cleaned_data
        if name := data.get("player"):
            try:
                data["player"] = NameFinder(self.club, add_new=data["add_new"], exact=True).find(
                    name
                )
            except forms.ValidationError as error:
                self.add_error("player", error)


class JoinForm(SitDownForm):
    stand_in = forms.BooleanField(
        label=_("As a stand-in: the game counts toward no rank or rating of theirs"), required=False
    )

    def fields_for(self, tables: Tables) -> dict[str, forms.Field]:
        text = gettext("%(table)s, now %(count)d players")
        smallest_first = sorted(tables, key=lambda table: len(table[1]))
        choices = [(t.number, text % {"table": t, "count": len(s)}) for t, s in smallest_first]
        table = forms.TypedChoiceField(label=gettext("At"), choices=choices, coerce=int)
        return {name: self.fields[name] for name in ("player", "add_new")} | {"table": table}


class ReplaceForm(SitDownForm):
    stand_in = forms.TypedChoiceField(
        label=_("They play"),
        required=False,
        choices=[
            ("", _("For themselves if the game has no score yet, and otherwise as a stand-in")),
            ("off", _("For themselves, with any scores that the seat has")),
            ("on", _("As a stand-in: the game counts toward no rank or rating of theirs")),
        ],
        coerce=lambda choice: choice == "on",
        empty_value=None,
        initial="",
        widget=forms.RadioSelect,
    )
    reason = field_of(GameEvent, "reason", help_text=_("Needed once the game has its result."))

    def fields_for(self, tables: Tables) -> dict[str, forms.Field]:
        return {"seat": SeatField(tables, label=gettext("Who gives up their seat"))}
