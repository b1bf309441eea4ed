"""Defines the order in which games are rated."""

from datetime import date, time
from typing import NamedTuple

NO_ROUND = 32_767  # a game outside any round comes after the rounds that share its time


class Position(NamedTuple):
    """Says where a game stands in the order played. Positions compare as tuples do."""

    day: date
    start_time: time = time.min
    round: int = 0
    number: int = 0


class StartTimes(dict[date, time]):
    """Tracks the latest start of each day so far, for games taken in the order of their numbers."""

    def of_next(self, day: date, known: time | None) -> time:
        """Gives a game with no time of its own the latest, so that it follows the earlier ones."""
        self[day] = max(self.get(day, time.min), known or time.min)
        return self[day] if known is None else known
