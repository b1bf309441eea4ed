"""Decides which way a game is won. All ranking and rating code takes it that low wins."""

from collections.abc import Iterable
from enum import Enum
from fractions import Fraction
from typing import TypeVar

Figure = TypeVar("Figure", int, float, Fraction)


class Direction(Enum):
    LOW_WINS = 1
    HIGH_WINS = -1

    @classmethod
    def of(cls, high_wins: bool | None) -> "Direction":
        """Reads a game's `high_wins`, which a query gives as None for Canadian Salad."""
        return cls.HIGH_WINS if high_wins else cls.LOW_WINS

    @property
    def high_wins(self) -> bool:
        return self is Direction.HIGH_WINS

    def orient(self, figure: Figure) -> Figure:
        """Turns a score as written into one where low wins. Doing it again turns it back."""
        return 0 - figure if self.high_wins else figure  # `-figure` would make -0.0

    def place(self, total: int, totals: Iterable[int]) -> int:
        """Returns a total's place among those of its table. Equal totals share one."""
        return 1 + sum(self.orient(other) < self.orient(total) for other in totals)
