import re
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.forms.changes import ChangeForm
from games.models import Game
from games.services.log import Edit
from salad_league.clubs.forms import NameFinder, PlayerField
from salad_league.clubs.models import Club, Player
from salad_league.clubs.queries import by_name
from tournaments.queries.entries import entries_of
from tournaments.queries.rounds import table_of
from tournaments.services.as_played import swap_players


class SwapForm(ChangeForm):
    def __init__(self, game: Game, club: Club, **options: Any) -> None:
        super().__init__(game, **options)
        table = table_of(game)
        others = (
            [e.player for e in entries_of(table.round.tournament)] if table else club.players.all()
        )
        self.fields["seated"] = seated = PlayerField(label=_("In the seat of"))
        self.fields["other"] = other = PlayerField(label=_("Really sat"))
        seated.offer([score.player for score in self.scores if score.player], "–")
        other.offer(by_name(others), "–")

    def needs_preview(self) -> bool:
        return True  # the other player's game may be settled, even if this one is not

    def apply(self, edit: Edit) -> object:
        return swap_players(
            self.game, self.cleaned_data["seated"], self.cleaned_data["other"], edit
        )


class TypedRoundForm(forms.Form):
    tables = forms.CharField(
        label=_("Who sat where"),
        max_length=100_000,
        help_text=_(
            "A name on each line, clockwise from the first dealer. Leave an empty line between "
            "tables. The start of a name is enough, if it fits only one player."
        ),
        widget=forms.Textarea({"rows": 14, "autofocus": True, "spellcheck": "false"}),
    )
    byes = forms.CharField(
        label=_("Who had a bye"),
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 2, "spellcheck": "false"}),
    )
    add_new = forms.BooleanField(label=_("Add names that are new to the club"), required=False)

    def __init__(self, club: Club, **options: Any) -> None:
        super().__init__(**options)
        self.club = club

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        self.finder = NameFinder(self.club, add_new=data["add_new"])
        blocks = re.split(r"\n\s*\n", data["tables"])
        self.seated = [self._people("tables", block) for block in blocks]
        self.sitting_out = self._people("byes", data["byes"])

    def _people(self, field: str, text: str) -> list[Player | str]:
        people = []
        for name in filter(None, map(str.strip, text.splitlines())):
            try:
                people.append(self.finder.find(name))
            except forms.ValidationError as fault:
                self.add_error(
                    field,
                    gettext("%(name)s: %(fault)s") % {"name": name[:80], "fault": fault.message},
                )
        return people
