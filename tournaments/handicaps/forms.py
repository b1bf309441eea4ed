from collections.abc import Sequence
from typing import Any

from django import forms

from salad_league.clubs.models import Player
from salad_league.core.web.forms import SignedField
from tournaments.handicaps.queries import HandicapRow
from tournaments.models.tournament import MAX_POINTS


class HandicapsForm(forms.Form):
    """Asks for the handicap of each of `rows`. An empty box is none."""

    def __init__(self, rows: Sequence[HandicapRow], **options: Any) -> None:
        super().__init__(**options)
        self.rows = {row.player.public_id: row for row in rows}
        for key, row in self.rows.items():
            self.fields[key] = SignedField(
                label=str(row.player),
                initial=row.points or None,
                required=False,
                min_value=-MAX_POINTS,
                max_value=MAX_POINTS,
            )

    def lines(self) -> list[tuple[HandicapRow, forms.BoundField]]:
        return [(row, self[key]) for key, row in self.rows.items()]

    def points(self) -> dict[Player, int]:
        """Returns what was sent. Someone who joined the roster meanwhile had no box."""
        sent = (key for key in self.rows if key in self.data)
        return {self.rows[key].player: self.cleaned_data[key] or 0 for key in sent}
