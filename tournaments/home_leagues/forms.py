from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine.errors import RuleError
from games.engine.sheet.points import check_no_sweep
from games.models import Game
from games.scoring.forms.changes import day_field
from games.scoring.forms.phone import TableTotalsForm
from games.scoring.queries.sheets import likely_day
from tournaments.common.forms import start_field


class DatesForm(forms.Form):
    play_by = day_field(
        _("Play by"),
        required=False,
        help_text=_("For a home league: each table meets on a day of its own, up to this one."),
    )
    starts_at = start_field(_("Start of this round"))
    starts_at.required = False
    starts_at.help_text = _("For an event that spans days. Leave empty for the tournament's start.")


class DeadlineForm(forms.Form):
    play_by = day_field(_("Give them until"))


class DayForm(forms.Form):
    played_on = day_field(_("The day of the game"))


class ReportForm(TableTotalsForm):
    """Takes the totals and the day from a table that kept score on paper."""

    played_on = day_field(_("Day played"))

    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__(game, auto_id="report-%s", **options)
        self.fields["played_on"].initial = likely_day(game)

    def clean(self) -> None:
        """Asks about totals that only a sweep explains, since a slip can look like one."""
        if self.errors or not self.game.rules or self.data.get("swept"):
            return
        try:
            check_no_sweep(self.game.rules, len(self.cells), self.totals())
        except RuleError as fault:
            if self.game.rules.sweep is not None:
                label = _("Yes, there was a sweep")
                self.fields["swept"] = forms.BooleanField(label=label, required=False)
            raise forms.ValidationError(fault.message) from None
