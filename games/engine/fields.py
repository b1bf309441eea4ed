"""Reads untrusted JSON, checking each value's type."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from games.engine.cards import Card, is_card
from games.engine.errors import RuleError
from salad_league.core.i18n import gettext as _

T = TypeVar("T")

_MAX_QUOTE_LENGTH = 30


@dataclass(frozen=True, slots=True)
class Field:
    """Holds a value, the path that led to it, and the error code under which to refuse it."""

    value: object
    code: str
    path: str = "$"

    def has(self, key: str) -> bool:
        """Tells whether an optional member is given; null counts as left out."""
        return self._members().get(key) is not None

    def __getitem__(self, key: str) -> "Field":
        members, path = self._members(), f"{self.path}.{key}"
        if key not in members:
            raise RuleError(self.code, _("%(path)s is missing.") % {"path": path}, path=path)
        return Field(members[key], self.code, path)

    def allow_only(self, *keys: str) -> None:
        for key in self._members():
            if key not in keys:
                message = _("%(path)s has the unknown member %(found)s.")
                raise Field(key, self.code, self.path).refusal(message)

    def each(self, read: Callable[["Field"], T]) -> tuple[T, ...]:
        if not isinstance(self.value, list | tuple):
            raise self.refusal(_("%(path)s must be a list, not %(found)s."))
        return tuple(
            read(Field(item, self.code, f"{self.path}[{index}]"))
            for index, item in enumerate(self.value)
        )

    def number(self) -> int:
        if type(self.value) is not int:  # isinstance would let true and false through
            raise self.refusal(_("%(path)s must be a whole number, not %(found)s."))
        return self.value

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.refusal(_("%(path)s must be true or false, not %(found)s."))
        return self.value

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.refusal(_("%(path)s must be text, not %(found)s."))
        return self.value

    def card(self) -> Card:
        if not is_card(self.value):
            raise self.refusal(_("%(path)s must be a card such as 2C, TD or KS, not %(found)s."))
        return self.text()

    def cards(self) -> tuple[Card, ...]:
        return self.each(Field.card)

    def refusal(self, message: str) -> RuleError:
        """Builds an error from a message that may name `path` and `found`."""
        facts = {"path": self.path, "found": quoted(self.value)}
        return RuleError(self.code, message % facts, path=self.path)

    def _members(self) -> dict[object, object]:
        if not isinstance(self.value, dict):
            raise self.refusal(_("%(path)s must be an object, not %(found)s."))
        return self.value


def quoted(value: object) -> str:
    """Quotes a value as short, printable JSON, whatever it holds."""
    if isinstance(value, dict):
        return "{...}"
    if isinstance(value, list | tuple):
        return "[...]"
    text = json.dumps(value, default=str)
    return text if len(text) <= _MAX_QUOTE_LENGTH else text[:_MAX_QUOTE_LENGTH] + "..."
