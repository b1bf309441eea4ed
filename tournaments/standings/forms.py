from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.forms import PlayerField
from salad_league.clubs.queries import by_name
from salad_league.core.web.forms import field_of
from tournaments.common.queries.entries import entries_of
from tournaments.models import Penalty, Tournament


class PenaltyForm(forms.Form):
    points = field_of(Penalty, "points")
    reason = field_of(Penalty, "reason", help_text=_("Shown under the standings."))

    def __init__(self, tournament: Tournament, **options: Any) -> None:
        super().__init__(**options)
        players = by_name(entry.player for entry in entries_of(tournament))
        self.fields["player"] = field = PlayerField(label=_("Player"))
        field.offer(players, gettext("Choose"))
        self.order_fields(["player"])
