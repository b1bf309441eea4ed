"""Defines what both rating systems take and give.

Treat these as values. They are not frozen only because that would slow a replay down.
"""

from dataclasses import dataclass

CENTRE = 1500.0
SETTLING_GAMES = 10  # with fewer, a rating is provisional


@dataclass(slots=True)
class Skill:
    rating: float
    variance: float  # 0 in a system that keeps none
    games: int = 0


@dataclass(slots=True)
class Pool:
    """Holds what is remembered of a club's games as a whole."""

    games: int = 0
    score_variance: float = 0.0
    level: float = CENTRE


@dataclass(slots=True)
class Change:
    """Holds what a game earns a player: `weight × (performance − expected)`.

    In `salad` those two are ratings. In `elo` they count the opponents beaten.
    """

    before: Skill
    after: Skill
    performance: float
    expected: float
    weight: float


@dataclass(slots=True)
class Outcome:
    pool: Pool
    changes: list[Change]  # in the order of the scores
    strength: float  # of the table
    recentring: float  # what everyone at the table got besides
