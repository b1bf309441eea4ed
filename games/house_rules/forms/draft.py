"""Holds house rules as they are typed in the editor, whether or not they make sense yet.

The lists `category` and `hand` hold the ids of the rows, in order. A row's fields are named after
its id, so moving or removing a row touches nothing that was typed.
"""

import re
from collections.abc import Sequence
from itertools import count

from django.http import QueryDict

from games.engine.card_text import write_cards
from games.engine.house import COMBINED_NAME
from games.engine.playable import MAX_CATEGORIES, MAX_HANDS
from games.engine.rules import Category, DeckPlan, Hand, Kind, Rules
from games.engine.schemes import DECK_NAMES, plans_of

CATEGORY, HAND = "category", "hand"
_MAX_ROWS = {CATEGORY: MAX_CATEGORIES, HAND: MAX_HANDS}


def usual_name(categories: Sequence[Category]) -> str:
    """Returns what a hand is called when it is given no name."""
    return categories[0].name if len(categories) == 1 else COMBINED_NAME


class Draft:
    def __init__(self, typed: QueryDict | None = None) -> None:
        self.typed = typed.copy() if typed else QueryDict(mutable=True)

    @classmethod
    def of(cls, rules: Rules) -> "Draft":
        draft = cls()
        draft._set("", name=rules.name, sweep=rules.sweep, dampening=rules.dampening)
        draft._set("", dampened="on" if rules.dampened else None)
        draft._set("", scheme=rules.deck if rules.deck in DECK_NAMES else None)
        rows = {category: draft._add_category(category) for category in rules.categories}
        for hand in rules.hands:
            draft._add_hand([rows[category] for category in hand.categories], _own_name(hand))
        draft._set_decks(rules.decks)
        return draft

    def rows(self, kind: str) -> list[str]:
        listed = dict.fromkeys(self.typed.getlist(kind))
        return [row for row in listed if re.fullmatch(kind + "[0-9]{1,2}", row)][: _MAX_ROWS[kind]]

    def has_room(self, kind: str) -> bool:
        return len(self.rows(kind)) < _MAX_ROWS[kind]

    def scored_in(self, hand: str) -> list[str]:
        ticked = self.typed.getlist(f"{hand}-scores")
        return [row for row in self.rows(CATEGORY) if row in ticked]

    def press(self, button: str) -> str:
        """Does what a button says, and returns the button or row to be focused next."""
        match button.split("-"):
            case ["add", "category"] if self.has_room(CATEGORY):
                row = self._add_category(Category("", "", 10))
                if self.has_room(HAND):
                    self._add_hand([row], place=self._before_the_combined_end())
                return row
            case ["add", "hand"] if self.has_room(HAND):
                return self._add_hand([])
            case ["remove", row] if row in self.rows(CATEGORY):
                emptied = [hand for hand in self.rows(HAND) if self.scored_in(hand) == [row]]
                self._remove(HAND, *emptied)
                self._remove(CATEGORY, row)
                return "add-category"
            case ["remove", row] if row in self.rows(HAND):
                self._remove(HAND, row)
                return "add-hand"
            case ["up" | "down" as way, row] if row in (hands := self.rows(HAND)):
                place = hands.index(row) + (1 if way == "down" else -1)
                hands.remove(row)
                hands.insert(max(place, 0), row)
                self.typed.setlist(HAND, hands)
            case ["fill"] if (scheme := str(self.typed.get("scheme"))) in DECK_NAMES:
                self._set_decks(plans_of(scheme))
        return button

    def _before_the_combined_end(self) -> int:
        hands = self.rows(HAND)
        return len(hands) - bool(hands and len(self.scored_in(hands[-1])) > 1)

    def _add_category(self, category: Category) -> str:
        row = self._add_row(CATEGORY)
        self._set(f"{row}-", name=category.name, value=category.value, kind=category.kind)
        self.typed.setlist(f"{row}-cards", sorted(category.cards))
        return row

    def _add_hand(self, scores: list[str], name: str = "", place: int = MAX_HANDS) -> str:
        row = self._add_row(HAND, place)
        self._set(f"{row}-", name=name)
        self.typed.setlist(f"{row}-scores", scores)
        return row

    def _add_row(self, kind: str, place: int = MAX_HANDS) -> str:
        rows = self.rows(kind)
        row = next(new for number in count(1) if (new := f"{kind}{number}") not in rows)
        self.typed.setlist(kind, [*rows[:place], row, *rows[place:]])
        return row

    def _remove(self, kind: str, *gone: str) -> None:
        self.typed.setlist(kind, [row for row in self.rows(kind) if row not in gone])

    def _set_decks(self, plans: Sequence[DeckPlan]) -> None:
        for plan in plans:
            self._set(f"deck{plan.players}-", packs=plan.packs, removed=write_cards(plan.removed))

    def _set(self, prefix: str, **values: str | int | Kind | None) -> None:
        for name, value in values.items():
            self.typed[prefix + name] = "" if value is None else str(value)


def _own_name(hand: Hand) -> str:
    return "" if hand.name == usual_name(hand.categories) else hand.name
