from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.card_text import SYMBOLS, rank_text
from games.engine.cards import RANKS, Card
from salad_league.clubs.models import Player
from tournaments.models import Tournament
from tournaments.models.tournament import MOST_PLAYERS
from tournaments.queries.cuts import last_knockout
from tournaments.seating.sizes import LARGEST_TABLE, SMALLEST_TABLE

SUIT_SIGNS = dict(reversed(SYMBOLS.items()))  # the highest first
USUALLY_ADVANCE = 2


class CutForm(forms.Form):
    """With nothing asked, it stands for what the tournament's settings suggest."""

    size = forms.IntegerField(
        label=_("How many make the cut"), min_value=SMALLEST_TABLE, max_value=MOST_PLAYERS
    )
    advance = forms.TypedChoiceField(
        label=_("They play"), coerce=int, empty_value=None, required=False
    )

    def __init__(self, tournament: Tournament, asked: QueryDict) -> None:
        knockout = last_knockout(tournament)
        if knockout:
            size = knockout.tables.count() * (knockout.advance or 1)
        else:
            size = tournament.top_cut or tournament.table_sizes[0]
        usual = min((knockout and knockout.advance) or USUALLY_ADVANCE, USUALLY_ADVANCE)
        suggested = {"size": size, "advance": usual if size > max(tournament.table_sizes) else ""}
        super().__init__(asked if "advance" in asked else suggested)
        text = gettext("Knockout tables, with %(count)d going on from each")
        self.fields["advance"].choices = [  # type: ignore[attr-defined]
            ("", gettext("A final, at one table")),
            *((count, text % {"count": count}) for count in range(1, LARGEST_TABLE // 2 + 1)),
        ]
        if knockout:
            del self.fields["size"]


class CardsForm(forms.Form):
    """The card that each of the tied players cut."""

    def __init__(self, players: Sequence[Player], **options: Any) -> None:
        super().__init__(use_required_attribute=False, **options)
        self.players = players
        cards = [
            (rank + suit, f"{rank_text(rank)} {sign}")
            for rank in reversed(RANKS)
            for suit, sign in SUIT_SIGNS.items()
        ]
        for player in players:
            self.fields[player.public_id] = forms.ChoiceField(
                label=str(player), choices=[("", gettext("Choose a card")), *cards]
            )

    def drawn(self) -> dict[Player, Card]:
        return {player: self.cleaned_data[player.public_id] for player in self.players}
