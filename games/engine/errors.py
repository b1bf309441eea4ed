"""Defines the one error that the engine raises."""

from collections.abc import Mapping, Sequence
from typing import Self

from salad_league.core.errors import Invalid
from salad_league.core.i18n import gettext as _


class RuleError(Invalid):
    """Reports a move, a sheet, a record or a set of rules that the game does not allow."""

    _wording: tuple[str, Mapping[str, object], int] | None = None

    @classmethod
    def of_seat(
        cls, code: str, message: str, facts: Mapping[str, object], seat: int, **place: str | int
    ) -> Self:
        """Builds an error whose `%(who)s` is the seat's number, until `naming` gives a name."""
        who = _("Seat %(number)d") % {"number": seat + 1}
        error = cls(code, message % {**facts, "who": who}, seat=seat, **place)
        error._wording = message, facts, seat
        return error

    def at(self, **place: str | int) -> Self:
        """Returns the same error, located by a caller that knows more about where it arose."""
        error = type(self)(self.code, self.message, **(self.details | place))
        error._wording = self._wording
        return error

    def naming(self, names: Sequence[str]) -> Self:
        """Returns the same error, worded by a caller that knows who sits in each seat."""
        if self._wording is None:
            return self
        message, facts, seat = self._wording
        return type(self)(self.code, message % {**facts, "who": names[seat]}, **self.details)
