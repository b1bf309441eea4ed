"""The one error that the engine raises."""

from typing import Self

from salad_league.core.errors import Invalid


class RuleError(Invalid):
    """A move, a sheet, a record or a set of rules that the game does not allow."""

    def at(self, **place: str | int) -> Self:
        """The same error, located by a caller that knows more about where it arose."""
        return type(self)(self.code, self.message, **(self.details | place))
