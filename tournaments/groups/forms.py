from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.models import Group
from salad_league.core.web.forms import field_of
from tournaments.groups.queries import lineups_of
from tournaments.models import Season, Tournament

SCRATCH, NET, BESIDE = "scratch", "net", "beside"


class GroupForm(forms.Form):
    name = field_of(Group, "name", help_text=_("Such as “Seniors”, “Division A” or “The Aces”."))


class LeagueForm(forms.Form):
    """Asks which groups are divisions or teams, and whether handicaps count."""

    teams = forms.MultipleChoiceField(
        label=_("Teams"), required=False, widget=forms.CheckboxSelectMultiple
    )
    team_counts = field_of(Tournament, "team_counts")
    promoted = field_of(Season, "promoted")
    handicaps = forms.ChoiceField(
        label=_("Handicaps"),
        widget=forms.RadioSelect,
        choices=[
            (SCRATCH, _("No handicaps")),
            (NET, _("Net scores decide the winners")),
            (BESIDE, _("Scratch scores decide, and net ones are shown too")),
        ],
    )

    def __init__(self, subject: Tournament | Season, **options: Any) -> None:
        basis = NET if subject.by_net else BESIDE if subject.handicapped else SCRATCH
        initial = {"teams": subject.teams, "team_counts": subject.team_counts, "handicaps": basis}
        super().__init__(initial=initial, **options)
        self.subject = subject
        self.groups = [(key, each.name) for key, each in lineups_of(subject).items()]
        self.fields["teams"].choices = self.groups  # type: ignore[attr-defined]
        if isinstance(subject, Season):
            self.initial["promoted"] = subject.promoted
        else:
            del self.fields["promoted"]
        # Saving offers two more lists, so any number of divisions can be named.
        self.levels = range(1, min(len(self.groups), max(len(subject.divisions) + 2, 4)) + 1)
        for level in self.levels:
            self.fields[f"division_{level}"] = forms.ChoiceField(
                label=gettext("Division %(number)d") % {"number": level},
                choices=[("", "–"), *self.groups],
                required=False,
            )
        self.initial.update({f"division_{n}": key for n, key in enumerate(subject.divisions, 1)})
        if not self.groups:
            self.fields = {"handicaps": self.fields["handicaps"]}

    def divisions(self) -> list[forms.BoundField]:
        return [self[f"division_{level}"] for level in self.levels]

    def settings(self) -> dict[str, Any]:
        data = self.cleaned_data
        chosen = {name: data[name] for name in ("teams", "team_counts", "promoted") if name in data}
        if set(data.get("teams", ())) == set(self.subject.teams):
            chosen.pop("teams", None)  # their order may differ, and is no change
        divisions = (data[field.name] for field in self.divisions())
        return chosen | {
            "divisions": list(dict.fromkeys(filter(None, divisions))),
            "handicapped": data["handicaps"] != SCRATCH,
            "net_prizes": data["handicaps"] != BESIDE,
        }
