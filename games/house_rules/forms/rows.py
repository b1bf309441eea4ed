"""Defines the rows of the house rules editor: a category, a hand, a deck."""

from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.card_text import SYMBOLS, rank_text, read_cards
from games.engine.card_words import card_name
from games.engine.cards import PACK, RANKS, SUITS, Card
from games.engine.errors import RuleError
from games.engine.house import COMBINED_NAME
from games.engine.playable import MAX_NAME, MAX_PACKS, MAX_VALUE
from games.engine.rules import Category, DeckPlan, Kind
from games.engine.statement import what_counts
from games.house_rules.forms.draft import CATEGORY, HAND, Draft
from salad_league.core.text import name_key, tidy

KINDS = {
    Kind.CARDS.value: _("Cards"),
    Kind.TRICKS.value: _("Every trick"),
    Kind.FIRST_TRICK.value: _("First trick"),
    Kind.LAST_TRICK.value: _("Last trick"),
}


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"autocomplete": "off"})
        super().__init__(max_length=MAX_NAME, widget=widget, **options)

    def clean(self, value: Any) -> str:
        if not (name := tidy(super().clean(value))).isprintable():
            raise forms.ValidationError(_("This holds a control character. Type it again."))
        return name


class NumberField(forms.IntegerField):
    def __init__(self, least: int, most: int, **options: Any) -> None:
        text = _("Give a whole number from %(least)d to %(most)d.")
        message = lazy(lambda: text % {"least": least, "most": most}, str)()
        messages = dict.fromkeys(("invalid", "min_value", "max_value"), message)
        super().__init__(min_value=least, max_value=most, error_messages=messages, **options)


class CardsField(forms.CharField):
    def clean(self, value: Any) -> tuple[Card, ...]:
        try:
            return read_cards(super().clean(value))
        except RuleError as refusal:
            raise forms.ValidationError(refusal.message, code=refusal.code) from None


class Part(forms.Form):
    """Shows what a draft holds. Only with `check` is it bound, and so marks what is wrong."""

    def __init__(self, draft: Draft, row: str = "", *, check: bool) -> None:
        super().__init__(draft.typed if check else None, prefix=row or None)
        self.draft, self.row = draft, row
        self.initial = {
            name: field.widget.value_from_datadict(draft.typed, {}, self.add_prefix(name))
            for name, field in self.fields.items()
        }

    @property
    def title(self) -> str:
        """Says how a message refers to this row."""
        return ""

    def faults(self) -> list[str]:
        return [
            ": ".join(filter(None, [self.title, str(field.label), str(error)]))
            for field in self
            for error in field.errors
        ]


class CategoryForm(Part):
    name = NameField(label=_("Name"))
    value = NumberField(1, MAX_VALUE, label=_("Points"))
    kind = forms.ChoiceField(label=_("Counts"), choices=list(KINDS.items()))
    cards = forms.MultipleChoiceField(
        label=_("Cards"), choices=[(card, card) for card in PACK], required=False
    )

    @property
    def title(self) -> str:
        return _name_in(self.draft, self.row)

    @property
    def counted(self) -> str:
        kind = Kind(self.initial["kind"]) if self.initial["kind"] in KINDS else Kind.CARDS
        cards = frozenset(self.initial["cards"]).intersection(PACK)
        return what_counts(Category("", "", 0, kind, cards))

    def grid(self) -> list[dict[str, object]]:
        """Lays out a tick box for each card, a rank at a time."""
        return [
            {
                "card": rank + suit,
                "face": rank_text(rank) + SYMBOLS[suit],
                "suit": suit.lower(),
                "name": card_name(rank + suit),
                "ticked": rank + suit in self.initial["cards"],
            }
            for rank in RANKS
            for suit in SUITS
        ]

    def clean(self) -> None:
        if self.has_error("value", "min_value"):
            self.add_error("value", _("Points count against a player, so there are no bonuses."))
        if self.cleaned_data.get("kind") == Kind.CARDS and self.cleaned_data.get("cards") == []:
            self.add_error("cards", _("Tick the cards that count."))
        if not any(self.row in self.draft.scored_in(hand) for hand in self.draft.rows(HAND)):
            self.add_error("name", _("No hand scores this. Tick it in a hand, or remove it."))
        rows = self.draft.rows(CATEGORY)
        earlier = [name_key(_name_in(self.draft, row)) for row in rows[: rows.index(self.row)]]
        if name_key(self.cleaned_data.get("name", "")) in earlier:
            self.add_error("name", _("Another category has this name."))

    def category(self, key: str) -> Category:
        data, kind = self.cleaned_data, Kind(self.cleaned_data["kind"])
        cards = frozenset(data["cards"] if kind is Kind.CARDS else ())
        return Category(key, data["name"], data["value"], kind, cards)


class HandForm(Part):
    name = NameField(label=_("Its own name"), required=False)
    scores = forms.Field(label=_("Scores"), required=False, widget=forms.CheckboxSelectMultiple)

    @property
    def scored(self) -> list[str]:
        return self.draft.scored_in(self.row)

    @property
    def title(self) -> str:
        if name := tidy(self.initial["name"] or ""):
            return name[:MAX_NAME]
        if len(self.scored) > 1:
            return gettext(COMBINED_NAME)
        return _name_in(self.draft, self.scored[0]) if self.scored else gettext("New hand")

    def clean(self) -> None:
        if not self.scored:
            self.add_error("scores", _("Tick what this hand scores."))


class DeckForm(Part):
    packs = NumberField(1, MAX_PACKS, label=_("Packs"))
    removed = CardsField(
        label=_("Take out"),
        required=False,
        max_length=1000,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )

    def __init__(self, draft: Draft, players: int, *, check: bool) -> None:
        super().__init__(draft, f"deck{players}", check=check)
        self.players = players
        for field in self.fields.values():
            field.widget.attrs["aria-label"] = f"{self.title}: {field.label}"

    @property
    def title(self) -> str:
        return gettext("%(players)d players") % {"players": self.players}

    def plan(self) -> DeckPlan:
        return DeckPlan(self.players, self.cleaned_data["packs"], self.cleaned_data["removed"])


def _name_in(draft: Draft, row: str) -> str:
    return tidy(str(draft.typed.get(f"{row}-name", "")))[:MAX_NAME] or gettext("New category")
