"""Works out what a round's clock shows."""

import math
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from django.utils import timezone

from tournaments.models import Round


class State(StrEnum):
    UNSTARTED = "unstarted"
    RUNNING = "running"
    PAUSED = "paused"


@dataclass(frozen=True)
class Clock:
    state: State
    seconds_left: int  # below zero once time is up
    now: datetime
    ends_at: datetime | None = None

    @property
    def is_over(self) -> bool:
        return self.seconds_left <= 0

    @property
    def face(self) -> str:
        minutes, seconds = divmod(abs(self.seconds_left), 60)
        return f"{'+' if self.seconds_left < 0 else ''}{minutes}:{seconds:02}"


def clock_of(round_: Round) -> Clock:
    """Reads a round's clock, which runs only while the round is being played."""
    now = timezone.now()
    if round_.status == Round.Status.PUBLISHED:
        if ends_at := round_.clock_ends_at:
            return Clock(State.RUNNING, math.ceil((ends_at - now).total_seconds()), now, ends_at)
        if round_.clock_seconds_left is not None:
            return Clock(State.PAUSED, round_.clock_seconds_left, now)
    return Clock(State.UNSTARTED, round_.tournament.round_minutes * 60, now)
