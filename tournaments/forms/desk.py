from collections import Counter
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from tournaments.models import Format, Round, Tournament
from tournaments.queries.entries import present
from tournaments.queries.room import Room
from tournaments.services.drafts import DRAWN_FORMATS


def describe_mix(mix: tuple[int, ...], players: int) -> str:
    parts = [
        ngettext("%(count)d table of %(size)d", "%(count)d tables of %(size)d", count)
        % {"count": count, "size": size}
        for size, count in Counter(mix).items()
    ]
    if byes := players - sum(mix):
        parts.append(ngettext("%(count)d bye", "%(count)d byes", byes) % {"count": byes})
    return ", ".join(parts)


class DrawForm(forms.Form):
    format = forms.ChoiceField(
        label=_("Who sits with whom"),
        choices=[(format.value, format.label) for format in DRAWN_FORMATS],
        widget=forms.RadioSelect,
    )

    def __init__(self, tournament: Tournament, draft: Round | None, **options: Any) -> None:
        super().__init__(**options)
        players = len(present(tournament))
        self.mixes = {_key(mix): mix for mix in Room(tournament).mixes(players)}
        self.fields["mix"] = forms.ChoiceField(
            label=gettext("Tables"),
            choices=[(key, describe_mix(mix, players)) for key, mix in self.mixes.items()],
            widget=forms.RadioSelect,
            error_messages={"invalid_choice": gettext("People have come or gone. Choose again.")},
        )
        format, chosen = (draft or tournament).format, _key(tuple(draft.mix if draft else ()))
        self.initial["format"] = format if format in DRAWN_FORMATS else Format.MIXED
        self.initial["mix"] = chosen if chosen in self.mixes else next(iter(self.mixes), "")

    def clean_mix(self) -> tuple[int, ...]:
        return self.mixes[self.cleaned_data["mix"]]


def _key(mix: tuple[int, ...]) -> str:
    return "-".join(f"{count}x{size}" for size, count in Counter(mix).items())
