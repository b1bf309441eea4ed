"""Turns the house rules editor's draft into rules."""

from collections.abc import Mapping, Sequence
from itertools import count

from django import forms
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from games.engine.house import HOUSE_KEY, OWN_DECK, PUBLISHED_KEYS
from games.engine.playable import MAX_VALUE
from games.engine.rules import TABLE_SIZES, Category, Hand, Rules
from games.house_rules.forms.choice import deck_choices
from games.house_rules.forms.draft import CATEGORY, HAND, Draft, usual_name
from games.house_rules.forms.rows import (
    CategoryForm,
    DeckForm,
    HandForm,
    NameField,
    NumberField,
    Part,
)


class HouseRulesForm(Part):
    name = NameField(label=_("Name of these rules"))
    sweep = NumberField(
        0,
        MAX_VALUE,
        label=_("Cost of a sweep"),
        required=False,
        help_text=_(
            "What each other player scores when someone takes all of a category. Leave it empty "
            "to play without sweeps."
        ),
    )
    dampened = forms.BooleanField(label=_("Dampen the combined hands"), required=False)
    dampening = NumberField(2, MAX_VALUE, label=_("Divide their points by"))
    scheme = forms.ChoiceField(label=_("Start from a scheme"), choices=deck_choices, required=False)
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, draft: Draft, *, check: bool) -> None:
        super().__init__(draft, check=check)
        self.categories = [CategoryForm(draft, row, check=check) for row in draft.rows(CATEGORY)]
        self.hands = [HandForm(draft, row, check=check) for row in draft.rows(HAND)]
        self.decks = [DeckForm(draft, players, check=check) for players in TABLE_SIZES]
        self.room = {kind: draft.has_room(kind) for kind in (CATEGORY, HAND)}

    def clean(self) -> None:
        for part in (*self.categories, *self.hands, *self.decks):
            for fault in part.faults():
                self.add_error(None, fault)
        if not self.hands:
            self.add_error(None, _("Add at least one hand."))

    def faults(self) -> list[str]:
        return [*super().faults(), *map(str, self.non_field_errors())]

    @property
    def deck_groups(self) -> list[list[DeckForm]]:
        """The smaller tables and the larger, which the editor shows in turn."""
        half = (len(self.decks) + 1) // 2
        return [self.decks[:half], self.decks[half:]]

    @property
    def left_out(self) -> list[str]:
        """Lists the categories that no combined hand scores, if there is such a hand."""
        combined = {row for hand in self.hands if len(hand.scored) > 1 for row in hand.scored}
        return [form.title for form in self.categories if combined and form.row not in combined]

    def rules(self, start: Rules) -> Rules:
        """Builds the rules. What kept its name from `start` keeps the key that programs know."""
        data, categories = self.cleaned_data, self._categories(start)
        keys, hands = _Keys(start.hands), []
        for form in self.hands:
            scored = tuple(each for row, each in categories.items() if row in form.scored)
            name = form.cleaned_data["name"] or usual_name(scored)
            hands.append(Hand(keys.take(name, HAND), name, scored))
        return Rules(
            key=HOUSE_KEY,
            name=data["name"],
            hands=tuple(hands),
            deck=OWN_DECK,
            decks=tuple(form.plan() for form in self.decks),
            sweep=data["sweep"],
            dampened=data["dampened"],
            dampening=data["dampening"],
        )

    def _categories(self, start: Rules) -> Mapping[str, Category]:
        """Lists categories as the hands bring them in, so that saving again changes nothing."""
        keys, by_row = _Keys(start.categories), {form.row: form for form in self.categories}
        rows = dict.fromkeys(row for hand in self.hands for row in hand.scored)
        return {row: by_row[row].category(keys.take(by_row[row].title, CATEGORY)) for row in rows}


class _Keys:
    """Hands out keys that read like the names, and none twice."""

    def __init__(self, known: Sequence[Category | Hand]) -> None:
        self.known = PUBLISHED_KEYS | {each.name: each.key for each in reversed(known)}
        self.taken: set[str] = set()

    def take(self, name: str, otherwise: str) -> str:
        key = self.known.get(name) or slugify(name).replace("-", "_").lstrip("0123456789_")[:36]
        key = key or otherwise
        if key in self.taken:
            key = next(new for n in count(2) if (new := f"{key[:36]}_{n}") not in self.taken)
        self.taken.add(key)
        return key
